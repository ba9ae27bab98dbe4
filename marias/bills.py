"""A deal's bill as it is stored: worked out once, and from then on only read.

Nothing that shows an old bill may call the settlement, or a later correction of the rules would
change what people have already paid. Keys may be added here, but stored bills will lack them.
"""

from typing import Any, TypedDict

from .settlement import Deal, Part, Rules, settle


class BillHundred(TypedDict):
    made: bool
    counted: int
    steps: int
    opposing_marriages: int


class BillPart(TypedDict):
    name: str
    side: str
    made: bool
    rate: int
    fleks: int
    hundred: BillHundred | None
    factor: int
    growth: int
    amount: int


class Charge(TypedDict):
    """What each opponent pays: `total` times `base`, which is in hundredths of the currency."""

    base: int
    total: int
    sitter_pays: bool


class Bill(Charge):
    """A deal's charge with its rules, answers and parts. Amounts are in base units."""

    rules: dict[str, Any]
    deal: dict[str, Any]
    points: dict[str, int] | None  # of each side, with its marriages
    parts: list[BillPart]
    red: int
    uncapped: int


def draw_up(rules: Rules, base: int, deal: dict[str, Any]) -> Bill:
    """Settle a deal and return its bill for storing. Raise `Refused` if it is impossible."""
    played = Deal.from_dict(deal)
    settlement = settle(rules, played)
    points = {"declarer": played.points("declarer"), "defence": played.points("defence")}
    return Bill(
        base=base,
        rules=rules.to_dict(),
        deal=deal,
        points=points if played.has_points else None,
        parts=[_part(part) for part in settlement.parts],
        red=settlement.red,
        uncapped=settlement.uncapped,
        total=settlement.total,
        sitter_pays=settlement.sitter_pays,
    )


def from_each_opponent(bill: Charge) -> int:
    """Return the money that each opponent pays the declarer; negative if the declarer pays."""
    return bill["total"] * bill["base"]


def _part(part: Part) -> BillPart:
    hundred = None
    if part.hundred:
        hundred = BillHundred(
            made=part.hundred.made,
            counted=part.hundred.counted,
            steps=part.hundred.steps,
            opposing_marriages=part.hundred.opposing_marriages,
        )
    return BillPart(
        name=part.name,
        side=part.side,
        made=part.made,
        rate=part.rate,
        fleks=part.fleks,
        hundred=hundred,
        factor=part.factor,
        growth=part.growth,
        amount=part.amount,
    )
