"""The transactions that offer, take and end a duel. `play` throws its dice, in the taker's match.

Each first locks every player of the duel, or foreign keys would lock them in no fixed order.
"""

from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet, Value
from django.utils import timezone
from django.utils.translation import gettext as _

from wuerfelkrieg import seeds, stakes
from wuerfelkrieg.formats import colours, days
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.match import LONGEST_OPPONENT
from wuerfelkrieg.purses import Kind, Purse, all_players, locked, purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.signals import duel_moved

MOST_CHALLENGES = 3
PEACE_AFTER_DECLINING = timedelta(days=1)

State = Duel.State


def with_players() -> QuerySet[Duel]:
    return Duel.objects.select_related("challenger", "rival")


def of(player: Any) -> QuerySet[Duel]:
    return with_players().filter(Q(challenger=player) | Q(rival=player))


def waiting_for(user: Any) -> QuerySet[Duel]:
    """Return the challenges that name this user, and that they can answer."""
    named = with_players().filter(rival=user.pk, state=State.OFFERED, rival__isnull=False)
    return named.filter(table__allows_duels=True, table__is_open=True)


def news_for(player: Any) -> QuerySet[Duel]:
    """Return the challenges to the player, and the ended duels that they have not seen."""
    # With a bare True, Django writes no `=`, and SQLite uses no index.
    untold = Q(challenger=player, is_untold=Value(True))
    untold |= Q(rival=player, is_untold_to_taker=Value(True))
    return with_players().filter(untold) | waiting_for(player)


def may_have_news(player: Any) -> bool:
    """Tell whether `news_for` may find anything, much more quickly than by building its query."""
    return bool(
        Duel.objects.sql_select(challenger_id=player.pk, is_untold=True)
        or Duel.objects.sql_select(rival_id=player.pk, is_untold_to_taker=True)
        or Duel.objects.sql_select(rival_id=player.pk, state=State.OFFERED.value)
    )


def mark_told(player: Any, numbers: list[Any]) -> None:
    """Note that the player has seen how these duels ended."""
    Duel.objects.filter(pk__in=numbers, challenger=player).update(is_untold=False)
    Duel.objects.filter(pk__in=numbers, rival=player).update(is_untold_to_taker=False)


def rematch_of(duel: Duel) -> Duel | None:
    """Return the later duel between the same two players for the same stake, if there is one."""
    pair = [duel.challenger_id, duel.rival_id]
    later = with_players().filter(pk__gt=duel.pk, opened_at__gte=duel.moved_at, stake=duel.stake)
    again = later.filter(challenger__in=pair, rival__in=pair)
    return again.filter(state__in=[*Duel.LIVE, State.PLAYED]).first()


def seen_by(player: Any, match: Match) -> Match:
    """Return the match as this player sees it: mirrored, if they were a duel's challenger."""
    return match if match.player_id == player.pk else match.mirrored(name_of(match.player))


def name_of(player: Any) -> str:
    """Return a player's name with colour codes, or "Anonymous" for a deleted one."""
    return purse_of(player).name if player else _("Anonymous")


def challenge(
    purse: Purse, table: Table, amount: int, seed_hash: str, word: str, rival: Any = None
) -> Duel:
    """Take the stake and post a challenge. Without a rival, the whole circle may answer it."""
    terms = table.terms(amount, is_duel=True)
    rivals = [purse_of(rival)] if rival else []
    with locked(purse, *rivals):
        _check_duel(table, purse, *rivals)
        _check_not_just_declined(purse.player, rival)
        seed = seeds.take(purse, seed_hash)
        stakes.check_offered(table, amount)
        waiting = Duel.objects.filter(challenger=purse.player, state__in=Duel.WAITING)
        if waiting.count() >= MOST_CHALLENGES:
            message = _("You have %(most)d challenges open already. Withdraw one first.")
            raise Refusal(message % {"most": MOST_CHALLENGES})
        stakes.check_stake(purse, table, terms)
        duel = Duel.objects.create(
            challenger=purse.player,
            rival=rival,
            circle=purse.circle,
            state=State.UNCONFIRMED,
            seed=seed,
            seed_hash=seed_hash,
            word=word,
            **terms._asdict(),
        )
        duel.stake_entry = purse.move(-amount, Kind.STAKE, duel.reference)
        duel.save(update_fields=["stake_entry"])
        if purse.has_arrived(duel.stake_entry):
            _move(duel, State.OFFERED)
    return duel


def rematch(
    purse: Purse, last: Duel, table: Table, amount: int, seed_hash: str, word: str, way_back: str
) -> Duel | Match:
    """Ask for a duel's rematch, or accept it if the other player has asked on the same terms."""
    if not (last.challenger and last.rival):
        raise Refusal(_("That player cannot come to this table."))
    other = last.rival if last.challenger_id == purse.player.pk else last.challenger
    with locked(purse, purse_of(other)):
        if not (asked := rematch_of(last)):
            return challenge(purse, table, amount, seed_hash, word, other)
        is_theirs = asked.challenger == other and asked.state in Duel.WAITING
        if is_theirs and asked.terms == table.terms(amount, is_duel=True):
            return take(purse, asked, word, way_back)
    raise Refusal(_("That duel has its rematch already. No gold has moved."))


def post(duel: Duel) -> None:
    """Offer a challenge whose stake has arrived since it was made."""
    with locked(*_purses(duel)):
        _move(duel, State.OFFERED)


def take(purse: Purse, duel: Duel, word: str, way_back: str) -> Match:
    """Accept a challenge: take the player's stake, and open the match."""
    if duel.state != State.OFFERED:
        raise _gone(duel)
    if duel.rival_id not in (None, purse.player.pk):
        raise Refusal(_("That challenge is meant for somebody else."))
    challenger = purse_of(duel.challenger)
    with locked(purse, challenger):
        _check_duel(duel.table, purse, challenger)
        stakes.check_no_open_match(purse)
        stakes.check_stake(purse, duel.table, duel.terms)
        _change_state(duel, State.TAKEN, rival=purse.player)
        match = stakes.open_match(
            purse,
            duel.terms,
            duel_id=duel.pk,
            opponent=_as_opponent(challenger.name),
            way_back=way_back,
            seed=duel.seed,
            seed_hash=duel.seed_hash,
            word=f"{duel.word}+{word}",
        )
        # Only now: opening the match is what MariaDB may roll back, and the click then repeats.
        duel_moved.send(Duel, duel=duel)
    return match


def give_back(duel: Duel, why: Duel.State) -> None:
    """End a challenge that nobody has taken, and refund its stake."""
    if duel.state not in Duel.WAITING:
        raise _gone(duel)
    purses = _purses(duel)
    with locked(*purses):
        _end(purses[0], duel, why)


def conclude(challenger: Purse, duel: Duel, match: Match) -> None:
    """End the duel as its match has ended. Runs in the transaction that closes the match."""
    end = State.VOID if match.state == Match.State.VOID else State.PLAYED
    _end(challenger, duel, end, challenger_won=match.state == Match.State.LOST)


def _end(challenger: Purse, duel: Duel, state: Duel.State, **changes: Any) -> None:
    """Pay or refund the challenger, under both players' locks."""
    _move(duel, state, is_untold=state is not State.WITHDRAWN, **changes)
    if due := duel.due_to_challenger:
        kind = Kind.PAYOUT if state is State.PLAYED else Kind.REFUND
        duel.closing_entry = challenger.move(due, kind, duel.reference)
        duel.save(update_fields=["closing_entry"])


def _move(duel: Duel, state: Duel.State, **changes: Any) -> None:
    _change_state(duel, state, **changes)
    duel_moved.send(Duel, duel=duel)


def _change_state(duel: Duel, state: Duel.State, **changes: Any) -> None:
    """Change the duel's state, or raise Refusal if somebody else has changed it first."""
    now = timezone.now()
    changes |= {"state": state, "moved_at": now, "moved_on": days.day_of(now)}
    if not Duel.objects.filter(pk=duel.pk, state=duel.state).update(**changes):
        duel.refresh_from_db()
        raise _gone(duel)
    for name, value in changes.items():
        setattr(duel, name, value)


def _gone(duel: Duel) -> Refusal:
    if duel.state in (State.TAKEN, State.PLAYED):
        return Refusal(_("That challenge has just been taken. No gold has moved."))
    message = _("That challenge is not open (%(state)s). No gold has moved.")
    return Refusal(message % {"state": duel.get_state_display()})


def _as_opponent(name: str) -> str:
    """Shorten a name to fit `Match.opponent`, dropping its colour codes first."""
    fitting = name if len(name) <= LONGEST_OPPONENT else colours.literal(colours.to_plain(name))
    return fitting[:LONGEST_OPPONENT]


def _purses(duel: Duel) -> list[Purse]:
    return [purse_of(player) for player in (duel.challenger, duel.rival) if player]


def _check_duel(table: Table, purse: Purse, other: Purse | None = None) -> None:
    """Raise Refusal unless these players may duel at this table. Runs under both their locks."""
    if not table.allows_duels:
        raise Refusal(_("There are no duels at this table."))
    if other and other.player.pk == purse.player.pk:
        raise Refusal(_("You cannot duel with yourself."))
    # Either may have been shut out or deleted since the click read them.
    keys = [side.player.pk for side in (purse, other) if side]
    present = sum(player.is_active for player in all_players().filter(pk__in=keys))
    if present < len(keys) or (other and other.circle != purse.circle):
        raise Refusal(_("That player cannot come to this table."))


def _check_not_just_declined(challenger: Any, rival: Any) -> None:
    declined = Duel.objects.filter(challenger=challenger, rival=rival, state=State.DECLINED)
    if rival and declined.filter(moved_at__gt=timezone.now() - PEACE_AFTER_DECLINING).exists():
        message = _("%(name)s has declined your challenge. You may ask again after 24 hours.")
        raise Refusal(message % {"name": colours.to_plain(name_of(rival))})
