"""A deleted player's sheets name their friends, so they go too."""

from casino.accounts.models import Player

from .models import Sheet
from .sheets import delete_sheets


def forget(player: Player) -> None:
    delete_sheets(Sheet.objects.filter(owner=player))
