"""Adds up the parts of a deal, and applies hearts, the cap and the fourth player's share."""

from dataclasses import dataclass

from . import contracts
from .checks import check
from .deal import Deal
from .part import Part
from .rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class Settlement:
    """The price of a deal, in base units. `total` is what each defender pays the declarer."""

    parts: tuple[Part, ...]
    red: int  # the hearts multiplier that applied, or 1
    uncapped: int
    total: int
    sitter_pays: bool

    @property
    def branches(self) -> tuple[str, ...]:
        return tuple(sorted({part.branch for part in self.parts}))

    @property
    def declarer(self) -> int:
        return self.total * (3 if self.sitter_pays else 2)

    @property
    def defender(self) -> int:
        return -self.total

    @property
    def sitter(self) -> int:
        return -self.total if self.sitter_pays else 0


def settle(rules: Rules, deal: Deal) -> Settlement:
    """Price a deal, or raise `Refused` if it cannot have been played under these rules."""
    check(rules, deal)
    parts = tuple(contracts.parts(rules, deal))
    red = hearts(rules, deal)
    uncapped = red * sum(part.amount for part in parts)
    return Settlement(
        parts=parts,
        red=red,
        uncapped=uncapped,
        total=capped(rules, deal, uncapped),
        sitter_pays=rules.players == 4 and rules.sitter_pays,
    )


def hearts(rules: Rules, deal: Deal) -> int:
    """Return the factor by which hearts multiply this deal, or 1."""
    applies = deal.red and (deal.contract != "two_sevens" or rules.two_sevens_red)
    return rules.red_factor if applies else 1


def capped(rules: Rules, deal: Deal, amount: int) -> int:
    limit = rules.limit_raised if deal.both_flekked and rules.limit_raised else rules.limit
    return amount if limit is None else max(-limit, min(limit, amount))
