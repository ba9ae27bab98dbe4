"""The transactions of a challenge. Once it is taken, `play` has it.

Each locks every player whom the duel names: the database would lock them anyway, in any order.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import DataError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from wuerfelkrieg import play, rules, seeds
from wuerfelkrieg.formats import colours
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.match import LONGEST_OPPONENT
from wuerfelkrieg.purses import Kind, Purse, locked, purse_of
from wuerfelkrieg.refusal import Refusal

MOST_CHALLENGES = 3
TIME_TO_TAKE = timedelta(days=7)
TIME_TO_FINISH = timedelta(days=1)
# So that no one visitor waits for a long backlog.
MOST_SWEPT = 20
MOST_TRIES = 50

State = Duel.State


def with_players() -> QuerySet[Duel]:
    return Duel.objects.select_related("challenger", "rival")


def challenge(
    purse: Purse, table: Table, amount: int, seed_hash: str, word: str, rival: Any = None
) -> Duel:
    """Take the stake and hold it. Without a rival, anybody of the player's circle may answer."""
    payout = rules.payout(amount, rules.duel_percent(table.payout_percent))
    rivals = [purse_of(rival)] if rival else []
    with locked(purse, *rivals):
        _check_duel(table, purse, *rivals)
        seed = seeds.take(purse, seed_hash)
        play.check_offered(table, amount)
        waiting = Duel.objects.filter(challenger=purse.player, state__in=Duel.WAITING)
        if waiting.count() >= MOST_CHALLENGES:
            message = _("You have %(most)d challenges open already. Withdraw one first.")
            raise Refusal(message % {"most": MOST_CHALLENGES})
        play.check_stake(purse, table, amount, payout)
        duel = Duel.objects.create(
            challenger=purse.player,
            rival=rival,
            table=table,
            circle=purse.circle,
            state=State.UNCONFIRMED,
            stake=amount,
            payout=payout,
            seed=seed,
            seed_hash=seed_hash,
            word=word,
        )
        duel.stake_entry = purse.move(-amount, Kind.STAKE, duel.reference)
        duel.save(update_fields=["stake_entry"])
        if purse.has_arrived(duel.stake_entry):
            play.move_duel(duel, State.OFFERED)
    return duel


def take(purse: Purse, duel: Duel, word: str, way_back: str) -> Match:
    """Take the same stake, and open the match."""
    if duel.state != State.OFFERED:
        raise play.gone(duel)
    if duel.rival_id not in (None, purse.player.pk):
        raise Refusal(_("That challenge is meant for somebody else."))
    challenger = purse_of(duel.challenger)
    with locked(purse, challenger):
        _check_duel(duel.table, purse, challenger)
        play.check_free(purse)
        play.check_stake(purse, duel.table, duel.stake, duel.payout)
        play.move_duel(duel, State.TAKEN, rival=purse.player)
        return play.open_match(
            purse,
            duel_id=duel.pk,
            table_id=duel.table_id,
            stake=duel.stake,
            payout=duel.payout,
            opponent=_across_the_table(challenger.name),
            way_back=way_back,
            seed=duel.seed,
            seed_hash=duel.seed_hash,
            word=f"{duel.word}+{word}",
        )


def give_back(duel: Duel, why: Duel.State) -> None:
    """End a challenge that nobody has taken."""
    if duel.state not in Duel.WAITING:
        raise play.gone(duel)
    purses = _purses(duel)
    with locked(*purses):
        play.end_duel(purses[0], duel, why)


def wind_up(duels: QuerySet[Duel]) -> None:
    """End these now: a challenge is given back, and a match played out."""
    # If somebody else moves one on first, look at it again. A match has only so many rounds.
    for _try in range(MOST_TRIES):
        if not (live := list(duels.filter(state__in=Duel.LIVE))):
            return
        for duel in live:
            with suppress(Refusal):
                _wind_up(duel, State.VOID)


def of(player: Any) -> QuerySet[Duel]:
    return with_players().filter(Q(challenger=player) | Q(rival=player))


def catch_up(purse: Purse) -> None:
    """Do what has come due in the player's circle. Visits take the place of a scheduler."""
    now, duels = timezone.now(), with_players().filter(circle=purse.circle, state__in=Duel.LIVE)
    due = duels.filter(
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
                with locked(*_purses(duel)):
                    play.move_duel(duel, State.OFFERED)
    if due:
        purse.refresh()


def seen_by(player: Any, match: Match) -> Match:
    """A match from the side of its player or, in a duel, of the challenger."""
    return match if match.player_id == player.pk else match.mirrored(purse_of(match.player).name)


def _wind_up(duel: Duel, why: Duel.State) -> None:
    if duel.state != State.TAKEN:
        give_back(duel, why)
    else:
        match, taker = Match.objects.get(duel=duel), purse_of(duel.rival)
        has_begun = match.throws or taker.has_arrived(match.stake_entry)
        (play.play_out if has_begun else play.void)(taker, match)
        Duel.objects.filter(pk=duel.pk, state=State.PLAYED).update(is_untold_to_taker=True)


def _across_the_table(name: str) -> str:
    """A name with a colour for each letter may be too long to keep them."""
    fitting = name if len(name) <= LONGEST_OPPONENT else colours.literal(colours.to_plain(name))
    return fitting[:LONGEST_OPPONENT]


def _purses(duel: Duel) -> list[Purse]:
    return [purse_of(player) for player in (duel.challenger, duel.rival) if player]


def _check_duel(table: Table, purse: Purse, other: Purse | None = None) -> None:
    if not table.allows_duels:
        raise Refusal(_("There are no duels at this table."))
    if other and other.player.pk == purse.player.pk:
        raise Refusal(_("You cannot duel with yourself."))
    if other and not (other.player.is_active and other.circle == purse.circle):
        raise Refusal(_("That player cannot come to this table."))
