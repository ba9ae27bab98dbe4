"""Counting a hundred (sto, kilo): whether it was made, and by how many steps of ten."""

from dataclasses import dataclass

from .deal import Deal, Side, opponents
from .rules import Rules

HUNDRED = 100
STEP = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Hundred:
    side: Side
    counted: int
    steps: int
    growth: int  # what the steps multiply the rate by
    opposing_marriages: int = 0  # their points, where they went into the steps of a loss

    @property
    def made(self) -> bool:
        return self.counted >= HUNDRED


def announced_hundred(rules: Rules, deal: Deal, side: Side) -> Hundred:
    counted = counted_points(rules, deal, side)
    return _made(rules, side, counted) if counted >= HUNDRED else _lost(rules, deal, side, counted)


def quiet_hundred(rules: Rules, deal: Deal, side: Side) -> Hundred | None:
    """Return the side's quiet hundred, if any. It counts every marriage, whatever the mode."""
    points = deal.points(side)
    return _made(rules, side, points) if points >= HUNDRED else None


def counted_points(rules: Rules, deal: Deal, side: Side) -> int:
    """Return the points that count towards an announced hundred."""
    marriages = deal.marriages[side]
    if not marriages or rules.marriage_mode == "all":
        return deal.points(side)
    first = max(marriages) if rules.first_marriage == "highest" else marriages[0]
    with_first = deal.bare_points(side) + first
    if rules.marriage_mode == "first_then_rest" and with_first >= HUNDRED:
        return deal.points(side)
    return with_first


def _made(rules: Rules, side: Side, counted: int) -> Hundred:
    steps = (counted - HUNDRED) // STEP
    return Hundred(side=side, counted=counted, steps=steps, growth=_grow(rules, steps))


def _lost(rules: Rules, deal: Deal, side: Side, counted: int) -> Hundred:
    others = opponents(side)
    points = HUNDRED - counted if rules.lost_basis == "shortfall" else deal.bare_points(others)
    marriages = sum(deal.marriages[others]) if rules.lost_marriages else 0
    steps = (points + marriages) // STEP
    growth = _grow(rules, max(0, steps + rules.lost_shift))
    return Hundred(
        side=side, counted=counted, steps=steps, growth=growth, opposing_marriages=marriages
    )


def _grow(rules: Rules, steps: int) -> int:
    return steps + 1 if rules.growth == "add" else 1 << steps
