from dataclasses import dataclass
from typing import Literal

from .deal import Side
from .hundred import Hundred

Name = Literal[
    "game",
    "betl",
    "durch",
    "two_sevens",
    "hundred",
    "quiet_hundred",
    "seven",
    "quiet_seven",
    "killed_seven",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Part:
    """One bet of a deal, with everything that went into its price."""

    name: Name
    branch: str
    side: Side = "declarer"  # whose bet it was
    made: bool
    rate: int
    fleks: int = 0
    hundred: Hundred | None = None
    factor: int = 1  # by which a hundred raises dvě sedmy
    growth: int = 1  # from the steps of a hundred

    @property
    def amount(self) -> int:
        """Base units that each defender pays the declarer for this bet, before hearts."""
        price = self.rate * self.factor * self.growth * (1 << self.fleks)
        declarer_wins = self.made == (self.side == "declarer")
        return price if declarer_wins else -price

    @property
    def counted(self) -> int | None:
        return self.hundred.counted if self.hundred else None

    @property
    def steps(self) -> int | None:
        return self.hundred.steps if self.hundred else None
