from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from casino.accounts import names
from casino.accounts.models import Player


class PlayerBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        return super().user_can_authenticate(user) and not (user.is_linked or user.is_deleted)

    def get_user(self, user_id: int) -> Player | None:
        player = Player.objects.fetch(pk=user_id)
        return player if player and self.user_can_authenticate(player) else None


def throttled_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Every spelling of a name counts toward the same lock."""
    typed = (credentials or request.POST).get("username") or ""
    return names.login_key(typed).replace("\0", "")
