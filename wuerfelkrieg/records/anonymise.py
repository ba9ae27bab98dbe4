from casino.accounts.models import Player
from wuerfelkrieg.records.models import Standing


def forget(player: Player) -> None:
    """They leave the hall of fame. The tables' totals keep their matches."""
    Standing.objects.filter(player=player).delete()
