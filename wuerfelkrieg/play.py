"""The transactions that open, advance and close a match.

Each names the state that it answers, so a repeat is refused and changes nothing.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from wuerfelkrieg import dice, duels, seeds, stakes
from wuerfelkrieg.formats.days import day_of
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.purses import Kind, Purse, locked, purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Round, Verdict
from wuerfelkrieg.signals import match_closed


def stake(
    purse: Purse, table: Table, amount: int, seed_hash: str, word: str, way_back: str
) -> Match:
    """Take the stake, and open a match on the seed that `seed_hash` names."""
    terms = table.terms(amount)
    with locked(purse):
        stakes.check_no_open_match(purse)
        seed = seeds.take(purse, seed_hash)
        stakes.check_offered(table, amount)
        stakes.check_stake(purse, table, terms)
        return stakes.open_match(
            purse,
            terms,
            opponent=table.opponent,
            way_back=way_back,
            seed=seed,
            seed_hash=seed_hash,
            word=word,
        )


def roll(purse: Purse, match: Match, round_number: int, *, to_the_end: bool = False) -> None:
    """Play round `round_number`, and settle the match if that decides it."""
    if not match.is_open or round_number != len(match.rounds) + 1:
        raise _overtaken()
    if not purse.has_arrived(match.stake_entry):
        raise Refusal(_("Your stake has only just reached the table. Roll now."))
    _throw(purse, match, to_the_end=to_the_end)


def play_out(purse: Purse, match: Match) -> None:
    """Roll every round that is left."""
    _throw(purse, match, to_the_end=True)


def void(purse: Purse, match: Match) -> None:
    """Call an open match off and give the stake back."""
    _close(purse, match, Match.State.VOID, match.rounds)


def forfeit(purse: Purse, match: Match) -> None:
    """End an open match as lost. A duel is played out instead, so nobody can lose on purpose."""
    if match.duel_id:
        play_out(purse, match)
    else:
        _close(purse, match, Match.State.FORFEITED, match.rounds)


def _throw(purse: Purse, match: Match, *, to_the_end: bool) -> None:
    """Throw the next round, or all that are left, and close the match if it is decided."""
    rounds = match.rounds
    while True:
        rounds.append(dice.throws(match.seed, match.word, len(rounds) + 1))
        if (winner := match.tally_of(rounds).winner) or not to_the_end:
            break
    if winner:
        state = Match.State.WON if winner is Verdict.PLAYER else Match.State.LOST
        _close(purse, match, state, rounds)
    elif not Match.objects.advance(match, throws=as_digits(rounds)):
        raise _overtaken()


def _close(purse: Purse, match: Match, state: Match.State, rounds: list[Round]) -> None:
    throws = as_digits(rounds)
    duel = duels.with_players().get(pk=match.duel_id) if match.duel_id else None
    challengers = [purse_of(duel.challenger)] if duel and duel.challenger else []
    with locked(purse, *challengers):
        now = timezone.now()
        end = {"open_for_id": None, "closed_at": now, "closed_on": day_of(now)}
        if not Match.objects.advance(match, state=state.value, throws=throws, **end):
            raise _overtaken()
        if due := match.stake + match.winnings:
            kind = Kind.REFUND if state is Match.State.VOID else Kind.PAYOUT
            if (receipt := purse.move(due, kind, match.reference)) is not None:
                Match.objects.sql_update(match, closing_entry=receipt)
        match_closed.send(Match, match=match, purse=purse)
        if duel:
            duels.conclude(challengers[0], duel, match)


def _overtaken() -> Refusal:
    return Refusal(_("Those dice have already been thrown. This is how things stand."))
