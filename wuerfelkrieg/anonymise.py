from casino import quick
from casino.accounts.models import Player
from wuerfelkrieg import play
from wuerfelkrieg.models import Match, NextSeed


def forget(player: Player) -> None:
    # Nobody will finish it, and its dice depend on the word. The row's lock stops a last roll.
    if match := quick.get(Match, open_for_id=player.pk, for_update=True):
        (play.play_out if match.throws else play.void)(player, match)
    Match.objects.filter(player=player).exclude(word="").update(word="")
    NextSeed.objects.filter(player=player).delete()
