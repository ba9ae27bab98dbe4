"""Who wins a pair of dice, a round and a match, and what a win pays."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

DICE = 3
FACES = range(1, 7)
ROUNDS_TO_WIN = 3
# Both sides have the same chance, so paying back double favours nobody.
FAIR_PAYOUT_PERCENT = 200

Throw = tuple[int, ...]


class Verdict(Enum):
    PLAYER = "player"
    OPPONENT = "opponent"
    DRAW = "draw"


def higher(player: int, opponent: int) -> Verdict:
    if player == opponent:
        return Verdict.DRAW
    return Verdict.PLAYER if player > opponent else Verdict.OPPONENT


def pairs(player: Iterable[int], opponent: Iterable[int]) -> list[tuple[int, int]]:
    """Pair the dice of both sides: the highest, then the middle ones, then the lowest."""
    return list(zip(_high_to_low(player), _high_to_low(opponent), strict=True))


def judge(player: Iterable[int], opponent: Iterable[int]) -> Verdict:
    """Decide a round: the side that takes more pairs wins. A tied pair counts for nobody."""
    lead = sum((mine > theirs) - (mine < theirs) for mine, theirs in pairs(player, opponent))
    return higher(lead, 0)


def _high_to_low(throw: Iterable[int]) -> list[int]:
    dice = sorted(throw, reverse=True)
    if len(dice) != DICE or not all(die in FACES for die in dice):
        raise ValueError(f"A throw is three dice from 1 to 6, not {dice}.")
    return dice


# Cached, since a page asks about each round several times.
_judge_once = lru_cache(maxsize=1024)(judge)


class Round(NamedTuple):
    player: Throw
    opponent: Throw

    @property
    def verdict(self) -> Verdict:
        return _judge_once(self.player, self.opponent)

    @property
    def mirrored(self) -> "Round":
        """The round as the opponent sees it."""
        return Round(self.opponent, self.player)

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return pairs(self.player, self.opponent)


class Tally(NamedTuple):
    """A match's score: the rounds that the player has won, lost and drawn."""

    won: int
    lost: int
    drawn: int

    @classmethod
    def of(cls, rounds: Sequence[Round]) -> Self:
        verdicts = [played.verdict for played in rounds]
        return cls(
            won=verdicts.count(Verdict.PLAYER),
            lost=verdicts.count(Verdict.OPPONENT),
            drawn=verdicts.count(Verdict.DRAW),
        )

    @property
    def winner(self) -> Verdict | None:
        """Who has won the match, or None while it goes on."""
        return higher(self.won, self.lost) if max(self.won, self.lost) >= ROUNDS_TO_WIN else None


def payout(stake: int, percent: int) -> int:
    """Return what a win pays, the stake included. Fractions of a coin stay with the house."""
    return stake * percent // 100


def duel_percent(percent: int) -> int:
    """Return a duel's payout in percent: its table's, but never more than the two stakes."""
    return min(percent, FAIR_PAYOUT_PERCENT)


def house_edge(percent: int) -> Fraction:
    """Return the share of all stakes that the house keeps in the long run."""
    return 1 - Fraction(percent, FAIR_PAYOUT_PERCENT)
