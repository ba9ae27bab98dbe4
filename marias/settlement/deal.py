"""What was announced in a deal, and how it ended."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar, get_args

from .refusal import Refused

Side = Literal["declarer", "defence"]
Contract = Literal["game", "betl", "durch", "two_sevens"]
LastSeven = Literal["declarer_won", "declarer_killed", "defence_won", "defence_killed"]

SIDES: tuple[Side, ...] = get_args(Side)
CARD_POINTS = 90  # four aces, four tens and the last trick
MARRIAGE = 20
TRUMP_MARRIAGE = 40
PLAIN_SUITS = 3

T = TypeVar("T")


def opponents(side: Side) -> Side:
    return "defence" if side == "declarer" else "declarer"


@dataclass(frozen=True, slots=True)
class BySide(Generic[T]):
    declarer: T
    defence: T

    def __getitem__(self, side: Side) -> T:
        return self.declarer if side == "declarer" else self.defence


@dataclass(frozen=True, slots=True)
class Fleks:
    """Doublings of each bet: 1 flek, 2 re, 3 tutti, 4 boty and so on."""

    game: int = 0  # also betl, durch and dvě sedmy
    hundred: int = 0
    seven: int = 0

    @property
    def highest(self) -> int:
        return max(self.game, self.hundred, self.seven)


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal:
    contract: Contract
    red: bool = False
    hundred: Side | None = None  # who announced it
    seven: Side | None = None
    last_seven: LastSeven | None = None  # the trump seven in the last trick, named by its holder
    won: bool | None = None
    fleks: Fleks = Fleks()
    both_flekked: bool = False
    cards: BySide[int] | None = None
    marriages: BySide[tuple[int, ...]] = BySide((), ())  # in the order they were laid down
    totals: BySide[int] | None = None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Deal":
        data = _mapping("deal", data, cls.__slots__)
        contract = _choice(data, "contract", get_args(Contract))
        if contract is None:
            raise Refused("bad_value", "contract", "is required")
        return cls(
            contract=contract,
            red=bool(_flag(data, "red")),
            hundred=_choice(data, "hundred", SIDES),
            seven=_choice(data, "seven", SIDES),
            last_seven=_choice(data, "last_seven", get_args(LastSeven)),
            won=_flag(data, "won"),
            fleks=_fleks(data),
            both_flekked=bool(_flag(data, "both_flekked")),
            cards=_points(data, "cards"),
            marriages=_marriages(data),
            totals=_points(data, "totals"),
        )

    @property
    def has_points(self) -> bool:
        return self.cards is not None or self.totals is not None

    def bare_points(self, side: Side) -> int:
        """Return the side's points without marriages. Simple entry knows only the total."""
        points = self.cards or self.totals
        return points[side] if points else 0

    def points(self, side: Side) -> int:
        return self.bare_points(side) + sum(self.marriages[side])


def _mapping(field: str, value: object, keys: tuple[str, ...]) -> Mapping[str, Any]:
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise Refused("bad_value", field, "must be a mapping")
    for key in value:
        if key not in keys:
            at_fault = str(key) if field == "deal" else field
            raise Refused("bad_value", at_fault, f"{key!r} is none of {', '.join(keys)}")
    return value


def _choice(data: Mapping[str, Any], field: str, choices: tuple[T, ...]) -> T | None:
    value: T | None = data.get(field)
    if value is not None and value not in choices:
        raise Refused("bad_value", field, f"must be one of {', '.join(map(str, choices))}")
    return value


def _flag(data: Mapping[str, Any], field: str) -> bool | None:
    value = data.get(field)
    if value is not None and not isinstance(value, bool):
        raise Refused("bad_value", field, "must be true or false")
    return value


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0


def _fleks(data: Mapping[str, Any]) -> Fleks:
    fleks = _mapping("fleks", data.get("fleks"), Fleks.__slots__)
    if not all(map(_is_count, fleks.values())):
        raise Refused("bad_value", "fleks", "must be whole numbers from 0")
    return Fleks(**fleks)


def _points(data: Mapping[str, Any], field: str) -> BySide[int] | None:
    points = _mapping(field, data.get(field), SIDES)
    if not points:
        return None
    if not all(_is_count(points.get(side)) and points[side] % 10 == 0 for side in SIDES):
        raise Refused("bad_value", field, "needs the points of both sides, in whole tens")
    return BySide(**points)


def _marriages(data: Mapping[str, Any]) -> BySide[tuple[int, ...]]:
    marriages = _mapping("marriages", data.get("marriages"), SIDES)
    for laid in marriages.values():
        if not isinstance(laid, list | tuple) or not all(
            _is_count(marriage) and marriage in (MARRIAGE, TRUMP_MARRIAGE) for marriage in laid
        ):
            raise Refused("bad_value", "marriages", "must be lists of 20 and 40")
    return BySide(*(tuple(marriages.get(side, ())) for side in SIDES))
