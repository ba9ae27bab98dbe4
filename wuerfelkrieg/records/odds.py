"""The game's exact chances, worked out from its rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from wuerfelkrieg.rules import DICE, FACES, ROUNDS_TO_WIN, Verdict, judge


@cache
def ways() -> Counter[Verdict]:
    """Count how many of all possible rounds end in each verdict."""
    throws = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=DICE))
    verdicts: Counter[Verdict] = Counter()
    for mine, theirs in product(throws, repeat=2):
        verdicts[judge(mine, theirs)] += throws[mine] * throws[theirs]
    return verdicts


def of_round(verdict: Verdict) -> Fraction:
    return Fraction(ways()[verdict], ways().total())


@cache
def of_scores() -> dict[tuple[int, int], Fraction]:
    """Return the chance of each final score, as rounds won and lost. Draws only delay it."""
    win = of_round(Verdict.PLAYER) / (1 - of_round(Verdict.DRAW))
    scores = {}
    for fewer in range(ROUNDS_TO_WIN):
        # The winner takes the last round; the ones before it may come in any order.
        orders = comb(ROUNDS_TO_WIN - 1 + fewer, fewer)
        for won, lost in [(ROUNDS_TO_WIN, fewer), (fewer, ROUNDS_TO_WIN)]:
            scores[won, lost] = orders * win**won * (1 - win) ** lost
    return scores


@cache
def of_winning() -> Fraction:
    return Fraction(sum(chance for (won, lost), chance in of_scores().items() if won > lost))


def expected_rounds() -> Fraction:
    """Return the average number of rounds in a match, draws included."""
    decided = sum(sum(score) * chance for score, chance in of_scores().items())
    return decided / (1 - of_round(Verdict.DRAW))
