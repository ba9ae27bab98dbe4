"""The transactions that open, advance and close a match.

Each names the state that it answers, so a repeat is refused and changes nothing.
"""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from wuerfelkrieg import dice, rules, seeds
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.purses import Kind, Purse, check_affordable, locked, purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Round, Tally, Verdict
from wuerfelkrieg.signals import duel_moved, match_closed

CLOCK_SLACK = timedelta(hours=1)


def stake(
    purse: Purse, table: Table, amount: int, seed_hash: str, word: str, way_back: str
) -> Match:
    """Take the stake, and open a match on the seed that `seed_hash` names."""
    payout = rules.payout(amount, table.payout_percent)
    with locked(purse):
        check_free(purse)
        seed = seeds.take(purse, seed_hash)
        check_offered(table, amount)
        check_stake(purse, table, amount, payout)
        return open_match(
            purse,
            table_id=table.pk,
            stake=amount,
            payout=payout,
            opponent=table.opponent,
            way_back=way_back,
            seed=seed,
            seed_hash=seed_hash,
            word=word,
        )


def open_match(purse: Purse, **terms: Any) -> Match:
    """Under the player's lock, once the stake is checked."""
    match = Match.objects.sql_insert(
        player_id=purse.player.pk, open_for_id=purse.player.pk, **terms
    )
    if (receipt := purse.move(-match.stake, Kind.STAKE, match.reference)) is not None:
        Match.objects.sql_update(match, stake_entry=receipt)
    return match


def check_free(purse: Purse) -> None:
    if Match.objects.open_for(purse.player):
        raise Refusal(_("Your last match is still under way. Nothing more was staked."))


def check_offered(table: Table, amount: int) -> None:
    if amount not in table.offered_stakes:
        message = _("This table does not play for %(stake)s gold.")
        raise Refusal(message % {"stake": grouped(amount)})


def check_stake(purse: Purse, table: Table, amount: int, payout: int) -> None:
    check_admitted(purse, table)
    if reason := purse.why_out_of_reach(table, amount):
        raise Refusal(reason)
    check_affordable(purse, amount, payout)


def check_admitted(purse: Purse, table: Table) -> None:
    """Raise Refusal unless the table has a seat for the player now."""
    if not table.is_open:
        raise Refusal(_("This table is closed. The cup stands upside down."))
    limit = table.daily_limit
    if limit is not None and _matches_today(purse, table) >= limit:
        message = ngettext(
            "This table allows %(limit)d match a day, and you have had it. Come back tomorrow.",
            "This table allows %(limit)d matches a day, and you have had them. Come back tomorrow.",
            limit,
        )
        raise Refusal(message % {"limit": limit})


def _matches_today(purse: Purse, table: Table) -> int:
    today = Match.objects.filter(player=purse.player, opened_at__gte=purse.day_began(table))
    # A match from a clock that ran ahead must not use up the days until then.
    today = today.filter(opened_at__lte=timezone.now() + CLOCK_SLACK)
    # Sifted here, lest the database choose the table's index, which grows with every match.
    played = today.exclude(state=Match.State.VOID).values_list("table_id", flat=True)
    return list(played).count(table.pk)


def roll(purse: Purse, match: Match, round_number: int, *, to_the_end: bool = False) -> None:
    """Play round `round_number`, and settle the match if that decides it."""
    rounds = match.rounds
    if not match.is_open or round_number != len(rounds) + 1:
        raise _overtaken()
    if not purse.has_arrived(match.stake_entry):
        raise Refusal(_("Your stake has only just reached the table. Roll now."))
    rounds.append(dice.throws(match.seed, match.word, round_number))
    if Tally.of(rounds).winner:
        _settle(purse, match, rounds)
    elif to_the_end:
        play_out(purse, match)
    elif not Match.objects.advance(match, throws=as_digits(rounds)):
        raise _overtaken()


def play_out(purse: Purse, match: Match) -> None:
    """Roll every round that is left."""
    _settle(purse, match, dice.whole_match(match.seed, match.word))


def void(purse: Purse, match: Match) -> None:
    """Call an open match off and give the stake back."""
    _close(purse, match, Match.State.VOID, match.rounds)


def forfeit(purse: Purse, match: Match) -> None:
    """End an open match as lost, with no more dice. Nobody may lose a duel that way."""
    if match.duel_id:
        play_out(purse, match)
    else:
        _close(purse, match, Match.State.FORFEITED, match.rounds)


def _settle(purse: Purse, match: Match, rounds: list[Round]) -> None:
    has_won = Tally.of(rounds).winner is Verdict.PLAYER
    _close(purse, match, Match.State.WON if has_won else Match.State.LOST, rounds)


def _close(purse: Purse, match: Match, state: Match.State, rounds: list[Round]) -> None:
    throws = as_digits(rounds)
    duel = (
        Duel.objects.select_related("challenger").get(pk=match.duel_id) if match.duel_id else None
    )
    challengers = [purse_of(duel.challenger)] if duel else []
    with locked(purse, *challengers):
        if not Match.objects.advance(
            match, state=state.value, throws=throws, open_for_id=None, closed_at=timezone.now()
        ):
            raise _overtaken()
        if due := match.stake + match.winnings:
            kind = Kind.REFUND if state is Match.State.VOID else Kind.PAYOUT
            if (receipt := purse.move(due, kind, match.reference)) is not None:
                Match.objects.sql_update(match, closing_entry=receipt)
        match_closed.send(Match, match=match, purse=purse)
        if duel:
            end = Duel.State.VOID if state is Match.State.VOID else Duel.State.PLAYED
            end_duel(challengers[0], duel, end, challenger_won=state is Match.State.LOST)


def end_duel(challenger: Purse, duel: Duel, state: Duel.State, **changes: Any) -> None:
    """Pay or refund the challenger, under both players' locks."""
    move_duel(duel, state, is_untold=state is not Duel.State.WITHDRAWN, **changes)
    if due := duel.due_to_challenger:
        kind = Kind.PAYOUT if state is Duel.State.PLAYED else Kind.REFUND
        duel.closing_entry = challenger.move(due, kind, duel.reference)
        duel.save(update_fields=["closing_entry"])


def move_duel(duel: Duel, state: Duel.State, **changes: Any) -> None:
    """Of all who read a duel in one state, only the first moves it on."""
    changes |= {"state": state, "moved_at": timezone.now()}
    if not Duel.objects.filter(pk=duel.pk, state=duel.state).update(**changes):
        duel.refresh_from_db()
        raise gone(duel)
    for name, value in changes.items():
        setattr(duel, name, value)
    duel_moved.send(Duel, duel=duel)


def gone(duel: Duel) -> Refusal:
    if duel.state in (Duel.State.TAKEN, Duel.State.PLAYED):
        return Refusal(_("That challenge has just been taken. No gold has moved."))
    message = _("That challenge is not open (%(state)s). No gold has moved.")
    return Refusal(message % {"state": duel.get_state_display()})


def _overtaken() -> Refusal:
    return Refusal(_("Those dice have already been thrown. This is how things stand."))
