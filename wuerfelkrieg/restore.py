from wuerfelkrieg import play
from wuerfelkrieg.models import Match, NextSeed


def repair() -> None:
    """Every seed that was secret at the time of the backup may have been revealed since."""
    NextSeed.objects.all().delete()
    for match in Match.objects.filter(open_for__isnull=False).select_related("player"):
        play.void(match.player, match)
