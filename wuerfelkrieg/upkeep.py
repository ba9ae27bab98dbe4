"""What a host asks of the game between clicks."""

from functools import partial
from typing import Any

from django.db import transaction

from wuerfelkrieg import duels, play
from wuerfelkrieg.models import Duel, Match, NextSeed
from wuerfelkrieg.purses import Purse, locked, purse_of


def has_gold_at_stake(player: Any) -> bool:
    held = Duel.objects.filter(challenger=player, state__in=Duel.LIVE)
    return Match.objects.filter(open_for=player).exists() or held.exists()


def end_duels(player: Any) -> None:
    """All players are locked at once, since a deletion keeps its locks from duel to duel."""
    live = duels.of(player).filter(state__in=Duel.LIVE)
    players = {one for duel in live for one in (duel.challenger, duel.rival) if one}
    with locked(*map(purse_of, players)):
        duels.wind_up(live)


def forget(purse: Purse) -> None:
    """For a player who is deleted while their matches stay. Runs under their lock."""
    end_duels(purse.player)
    # Nobody will finish it, and its dice depend on the word. The row's lock stops a last roll.
    if match := Match.objects.select_for_update().filter(open_for=purse.player).first():
        (play.play_out if match.throws else play.void)(purse, match)
    _forget_challenger(purse.player)
    Match.objects.filter(player=purse.player, duel=None).exclude(word="").update(word="")
    NextSeed.objects.filter(player=purse.player).delete()


def repair_after_restore() -> None:
    """Every seed that was secret at the time of the backup may have been revealed since."""
    NextSeed.objects.all().delete()
    for match in Match.objects.filter(open_for__isnull=False).select_related("player"):
        play.void(purse_of(match.player), match)
    duels.wind_up(duels.with_players())


def on_user_deleted(instance: Any, **signal: object) -> None:
    end_duels(instance)
    _forget_challenger(instance)


def on_user_saved(instance: Any, raw: bool, **signal: object) -> None:
    """Nobody's gold waits for a player who is shut out."""
    if not (raw or instance.is_active):
        # Afterwards, so that the two players are locked in their usual order. By then a deleted
        # user has lost its key.
        transaction.on_commit(partial(end_duels, instance.pk))


def _forget_challenger(player: Any) -> None:
    """The taker's match keeps both words, or its dice could not be checked."""
    Duel.objects.filter(challenger=player).update(word="")
    Match.objects.filter(duel__challenger=player).update(opponent="???")
