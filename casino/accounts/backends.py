from typing import Any

from django.contrib.auth.backends import ModelBackend

from casino.accounts.models import Player


class PlayerBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        return super().user_can_authenticate(user) and not (user.is_linked or user.is_deleted)

    def get_user(self, user_id: int) -> Player | None:
        player = Player.objects.sql_select(pk=user_id)
        return player if player and self.user_can_authenticate(player) else None
