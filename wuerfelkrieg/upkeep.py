"""What a host asks of the game between clicks."""

from typing import Any

from wuerfelkrieg import play
from wuerfelkrieg.models import Match, NextSeed
from wuerfelkrieg.purses import Purse, purse_of


def has_gold_at_stake(player: Any) -> bool:
    return Match.objects.filter(open_for=player).exists()


def forget(purse: Purse) -> None:
    """For a player who is deleted while their matches stay. Runs under their lock."""
    # Nobody will finish it, and its dice depend on the word. The row's lock stops a last roll.
    if match := Match.objects.select_for_update().filter(open_for=purse.player).first():
        (play.play_out if match.throws else play.void)(purse, match)
    Match.objects.filter(player=purse.player).exclude(word="").update(word="")
    NextSeed.objects.filter(player=purse.player).delete()


def repair_after_restore() -> None:
    """Every seed that was secret at the time of the backup may have been revealed since."""
    NextSeed.objects.all().delete()
    for match in Match.objects.filter(open_for__isnull=False).select_related("player"):
        play.void(purse_of(match.player), match)
