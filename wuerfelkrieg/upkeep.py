"""Ends matches and duels without their players: on a timeout, a ban, a deletion or a restore."""

import logging
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from wuerfelkrieg import duels, play
from wuerfelkrieg.models import Duel, Match, NextSeed
from wuerfelkrieg.purses import Purse, all_players, locked, purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.signals import matches_deleted, player_deleted

TIME_TO_TAKE = timedelta(days=7)
TIME_TO_FINISH = timedelta(days=1)
# So that no one visitor waits for a long backlog.
MOST_SWEPT = 20
MOST_TRIES = 50
DELETED_MATCHES = "_wuerfelkrieg_deleted_matches"

State = Duel.State
logger = logging.getLogger(__name__)


def has_gold_at_stake(player: Any) -> bool:
    held = Duel.objects.filter(challenger=player, state__in=Duel.LIVE)
    return Match.objects.filter(open_for=player).exists() or held.exists()


def catch_up(purse: Purse) -> None:
    """End the circle's overdue duels, and post challenges whose stake has arrived since."""
    now = timezone.now()
    live = Duel.objects.filter(circle=purse.circle, state__in=Duel.LIVE)
    due = live.filter(
        Q(moved_at__lte=now - TIME_TO_TAKE)
        | Q(state=State.TAKEN, moved_at__lte=now - TIME_TO_FINISH)
        | Q(state=State.UNCONFIRMED, challenger=purse.player)
    )
    # In random order, so that duels which keep failing do not keep the others waiting.
    for duel in (due := due.order_by("?")[:MOST_SWEPT]):
        try:
            with suppress(Refusal):
                if duel.state != State.UNCONFIRMED or duel.moved_at <= now - TIME_TO_TAKE:
                    _wind_up(duel, State.EXPIRED)
                elif purse.has_arrived(duel.stake_entry):
                    duels.post(duel)
        except Exception:
            # A host's receiver or a full purse must not stop every visitor.
            logger.exception("Duel %d is overdue, but could not be moved on.", duel.pk)
    if due:
        purse.refresh()


def wind_up(these: QuerySet[Duel]) -> None:
    """End these duels now: refund a challenge, and play out a match."""
    # If somebody else moves one on first, look at it again. A match has only so many rounds.
    for _try in range(MOST_TRIES):
        if not (live := list(these.filter(state__in=Duel.LIVE).order_by("table_id"))):
            return
        for duel in live:
            with suppress(Refusal):
                _wind_up(duel, State.VOID)
    raise Refusal(f"Duel {live[0].pk} cannot be ended: a player's purse may be missing.")


def end_duels(player: Any) -> None:
    """End all of a player's duels, after locking the player and everybody they duel with.

    All are locked first: waiting for a player while holding a table's totals could deadlock.
    """
    live = duels.of(player).filter(state__in=Duel.LIVE)
    players = {player} | _players_in(live)
    try:
        while True:
            with locked(*map(purse_of, players)):
                if not (newcomers := _players_in(live) - players):
                    return wind_up(live)
                # Let go of all, to lock them in their order.
                # MariaDB holds on to them inside a host's own transaction.
                transaction.set_rollback(True)
            players |= newcomers
    except (Refusal, ObjectDoesNotExist):
        # A user may have no purse to lock, and then has no duel either.
        if live.exists():
            raise


def forget(purse: Purse) -> None:
    """End and anonymise a deleted player's games, but keep the matches. Runs under their lock."""
    end_duels(purse.player)
    # End the open match before its word is erased. The row's lock stops a last roll.
    if match := Match.objects.select_for_update().filter(open_for=purse.player).first():
        (play.play_out if match.throws else play.void)(purse, match)
    _forget_challenger(purse.player)
    Match.objects.filter(player=purse.player, duel=None).exclude(word="").update(word="")
    NextSeed.objects.filter(player=purse.player).delete()
    player_deleted.send(type(purse.player), player=purse.player)


def repair_after_restore() -> None:
    """Refund all open matches and duels and drop the seeds, which players may have seen since."""
    NextSeed.objects.all().delete()
    for match in Match.objects.filter(open_for__isnull=False).select_related("player"):
        play.void(purse_of(match.player), match)
    wind_up(duels.with_players())


def on_user_deleted(instance: Any, using: str, **signal: object) -> None:
    """End a user's duels and delete their other matches, just before the user is deleted."""
    if using != DEFAULT_DB_ALIAS:
        return
    if not (has_played := _has_played(instance)):
        # Not the purse's lock, which may create a row too late to be deleted with the user.
        all_players().select_for_update().filter(pk=instance.pk).exists()
    if has_played or _has_played(instance):
        end_duels(instance)
    _forget_challenger(instance)
    # A duel's match is the challenger's too.
    matches = Match.objects.filter(player=instance, duel=None)
    vars(instance)[DELETED_MATCHES] = list(matches.order_by("pk"))
    matches.delete()
    player_deleted.send(type(instance), player=instance)


def after_user_deleted(instance: Any, **signal: object) -> None:
    """Send `matches_deleted`. Not earlier: the totals must be locked after all deleted users."""
    matches_deleted.send(Match, matches=vars(instance).pop(DELETED_MATCHES, []))


def on_user_saved(instance: Any, raw: bool, **signal: object) -> None:
    """End the duels of a user who is made inactive, so that nobody's gold waits for them."""
    if not (raw or instance.is_active):
        # Afterwards, so that the two players are locked in their usual order. By then a deleted
        # user has lost its key.
        transaction.on_commit(partial(_shut_out, instance.pk))


def _shut_out(key: Any) -> None:
    for player in all_players().filter(pk=key):
        end_duels(player)


def _has_played(player: Any) -> bool:
    return NextSeed.objects.filter(player=player).exists() or duels.of(player).exists()


def _players_in(these: QuerySet[Duel]) -> set[Any]:
    return {player for duel in these.all() for player in (duel.challenger, duel.rival) if player}


def _wind_up(duel: Duel, why: Duel.State) -> None:
    if duel.state != State.TAKEN:
        return duels.give_back(duel, why)
    match, taker = Match.objects.get(duel=duel), purse_of(duel.rival)
    with locked(taker, purse_of(duel.challenger)):
        has_begun = match.throws or taker.has_arrived(match.stake_entry)
        (play.play_out if has_begun else play.void)(taker, match)
        Duel.objects.filter(pk=duel.pk, state=State.PLAYED).update(is_untold_to_taker=True)


def _forget_challenger(player: Any) -> None:
    """Erase a challenger's word and name. The taker's match keeps the word, to check its dice."""
    Duel.objects.filter(challenger=player).exclude(word="").update(word="")
    Match.objects.filter(duel__challenger=player).update(opponent="???")
