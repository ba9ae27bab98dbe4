import re
from typing import Any

from django.contrib.auth.backends import ModelBackend

from casino.accounts.models import Player

# Gold is corrected on a player's page and settled in Linked players. Navs are on a place's page.
ALSO_NEEDED = {
    "accounts.view_gold": ["accounts.view_player", "bridge.view_identity"],
    "places.view_placenav": ["places.view_place"],
}


class PlayerBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        is_barred = user.is_linked or user.is_deleted or user.is_banned
        return super().user_can_authenticate(user) and not is_barred

    def get_all_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        """Add the right to view whatever the user may act on, or the admin would answer 403."""
        held = super().get_all_permissions(user_obj, obj)
        # A right is called APP.VERB_MODEL.
        views = {re.sub(r"\.\w+_", ".view_", right) for right in held}
        return held.union(views, *(ALSO_NEEDED.get(right, ()) for right in views))

    def get_user(self, user_id: int) -> Player | None:
        player = Player.objects.sql_select(pk=user_id)
        return player if player and self.user_can_authenticate(player) else None
