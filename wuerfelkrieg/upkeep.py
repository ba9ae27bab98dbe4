"""What happens to matches and duels without their players' clicks."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import DataError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from wuerfelkrieg import duels, play
from wuerfelkrieg.models import Duel, Match, NextSeed
from wuerfelkrieg.purses import Purse, all_players, locked, purse_of
from wuerfelkrieg.refusal import Refusal

TIME_TO_TAKE = timedelta(days=7)
TIME_TO_FINISH = timedelta(days=1)
# So that no one visitor waits for a long backlog.
MOST_SWEPT = 20
MOST_TRIES = 50

State = Duel.State


def has_gold_at_stake(player: Any) -> bool:
    held = Duel.objects.filter(challenger=player, state__in=Duel.LIVE)
    return Match.objects.filter(open_for=player).exists() or held.exists()


def catch_up(purse: Purse) -> None:
    """Do what has come due in the player's circle. Visits take the place of a scheduler."""
    now = timezone.now()
    live = duels.with_players().filter(circle=purse.circle, state__in=Duel.LIVE)
    due = live.filter(
        Q(moved_at__lte=now - TIME_TO_TAKE)
        | Q(state=State.TAKEN, moved_at__lte=now - TIME_TO_FINISH)
        | Q(state=State.UNCONFIRMED, challenger=purse.player)
    )[:MOST_SWEPT]
    for duel in due:
        # Gold that overflows a host's field waits for room, and must not stop every visitor.
        with suppress(Refusal, DataError):
            if duel.state != State.UNCONFIRMED or duel.moved_at <= now - TIME_TO_TAKE:
                _wind_up(duel, State.EXPIRED)
            elif purse.has_arrived(duel.stake_entry):
                duels.post(duel)
    if due:
        purse.refresh()


def wind_up(these: QuerySet[Duel]) -> None:
    """End these now: a challenge is given back, and a match played out."""
    # If somebody else moves one on first, look at it again. A match has only so many rounds.
    for _try in range(MOST_TRIES):
        if not (live := list(these.filter(state__in=Duel.LIVE))):
            return
        for duel in live:
            with suppress(Refusal):
                _wind_up(duel, State.VOID)


def end_duels(player: Any) -> None:
    """All players are locked at once, since a deletion keeps its locks from duel to duel."""
    live = duels.of(player).filter(state__in=Duel.LIVE)
    players = {one for duel in live for one in (duel.challenger, duel.rival) if one}
    with locked(*map(purse_of, players)):
        wind_up(live)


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
    wind_up(duels.with_players())


def on_user_deleted(instance: Any, **signal: object) -> None:
    end_duels(instance)
    _forget_challenger(instance)


def on_user_saved(instance: Any, raw: bool, **signal: object) -> None:
    """Nobody's gold waits for a player who is shut out."""
    if not (raw or instance.is_active):
        # Afterwards, so that the two players are locked in their usual order. By then a deleted
        # user has lost its key.
        transaction.on_commit(partial(_shut_out, instance.pk))


def _shut_out(key: Any) -> None:
    for player in all_players().filter(pk=key):
        end_duels(player)


def _wind_up(duel: Duel, why: Duel.State) -> None:
    if duel.state != State.TAKEN:
        duels.give_back(duel, why)
    else:
        match, taker = Match.objects.get(duel=duel), purse_of(duel.rival)
        has_begun = match.throws or taker.has_arrived(match.stake_entry)
        (play.play_out if has_begun else play.void)(taker, match)
        Duel.objects.filter(pk=duel.pk, state=State.PLAYED).update(is_untold_to_taker=True)


def _forget_challenger(player: Any) -> None:
    """The taker's match keeps both words, or its dice could not be checked."""
    Duel.objects.filter(challenger=player).update(word="")
    Match.objects.filter(duel__challenger=player).update(opponent="???")
