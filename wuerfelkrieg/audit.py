"""Checks a match against its seed."""

from collections.abc import Iterator

from wuerfelkrieg import dice
from wuerfelkrieg.models import Match
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.rules import Tally, Verdict

WINNERS: dict[str, Verdict] = {Match.State.WON: Verdict.PLAYER, Match.State.LOST: Verdict.OPPONENT}


def mismatches(match: Match, *, has_its_word: bool) -> Iterator[str]:
    if dice.seed_hash(match.seed) != match.seed_hash:
        yield "its seed does not have the hash that was promised"
    try:
        rounds = match.rounds
        tally, before_last = Tally.of(rounds), Tally.of(rounds[:-1])
    except ValueError:
        yield "its throws are not dice"
        return
    if before_last.winner or tally.winner is not WINNERS.get(match.state):
        yield f"it is marked {match.state}, but its rounds stand {tally.won}:{tally.lost}"
    # A deleted player's word is gone, and the dice cannot be worked out without it.
    if has_its_word:
        due = [dice.throws(match.seed, match.word, number + 1) for number in range(len(rounds))]
        if as_digits(due) != match.throws:
            yield "its throws do not follow from its seed and word"
