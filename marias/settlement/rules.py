"""The house rules of a table, and the four presets."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType
from typing import Any, Literal, get_args

from .refusal import Refused

Entry = Literal["simple", "extended"]
Growth = Literal["add", "multiply"]
MarriageMode = Literal["first_then_rest", "first_only", "all"]
FirstMarriage = Literal["played", "highest"]
LostBasis = Literal["shortfall", "opponents"]
TwoSevensMode = Literal["off", "separate", "multiply"]

MAX_RATE = 1000
MAX_FLEKS = 10

RATES = ("game", "quiet_seven", "seven", "quiet_hundred", "hundred", "betl", "durch", "two_sevens")
RANGES = {
    **dict.fromkeys((*RATES, "red_factor", "factor_hundred", "factor_quiet"), (1, MAX_RATE)),
    "lost_shift": (-1, 1),
    "max_fleks": (0, MAX_FLEKS),
    "players": (3, 4),
}
CHOICES = {
    "entry": get_args(Entry),
    "growth": get_args(Growth),
    "marriage_mode": get_args(MarriageMode),
    "first_marriage": get_args(FirstMarriage),
    "lost_basis": get_args(LostBasis),
    "two_sevens_mode": get_args(TwoSevensMode),
}
CAPS = ("limit", "limit_raised")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The rules of a table, with rates and caps in base units. The defaults are `classic`."""

    game: int = 1
    quiet_seven: int = 1
    seven: int = 2
    quiet_hundred: int = 2
    hundred: int = 4
    betl: int = 5
    durch: int = 10
    two_sevens: int = 40
    entry: Entry = "extended"
    growth: Growth = "add"
    marriage_mode: MarriageMode = "first_then_rest"
    first_marriage: FirstMarriage = "played"
    lost_basis: LostBasis = "shortfall"
    lost_marriages: bool = False
    lost_shift: int = 0
    against_allowed: bool = True
    game_beside_against: bool = False
    killed_seven: bool = False
    red_factor: int = 2
    two_sevens_mode: TwoSevensMode = "separate"
    two_sevens_quiet: bool = True
    two_sevens_red: bool = False
    factor_hundred: int = 4
    factor_quiet: int = 2
    max_fleks: int = MAX_FLEKS
    limit: int | None = None
    limit_raised: int | None = None
    players: int = 3
    sitter_pays: bool = False

    def __post_init__(self) -> None:
        for name in self.__slots__:
            _check_rule(name, getattr(self, name))
        if self.limit_raised is not None and (self.limit is None or self.limit_raised < self.limit):
            raise Refused("bad_rules", "limit_raised", "needs a limit, and may not be below it")

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Rules":
        """Read `{"preset": name, ...overrides}`."""
        if not isinstance(data, Mapping):
            raise Refused("bad_rules", "rules", "must be a mapping")
        overrides = dict(data)
        preset = overrides.pop("preset", "classic")
        if preset not in tuple(PRESETS):
            raise Refused("bad_rules", "preset", f"must be one of {', '.join(PRESETS)}")
        for name in overrides:
            if name not in cls.__slots__:
                raise Refused("bad_rules", str(name), "there is no such rule")
        return replace(PRESETS[preset], **overrides)

    def to_dict(self) -> dict[str, Any]:
        """Return every rule by name, so that the result does not depend on a preset."""
        return asdict(self)


def _check_rule(name: str, value: object) -> None:
    # `type(...) is int`, because True is an int too.
    if name in RANGES:
        low, high = RANGES[name]
        valid = type(value) is int and low <= value <= high
        wanted = f"a whole number from {low} to {high}"
    elif name in CHOICES:
        valid = value in CHOICES[name]
        wanted = f"one of {', '.join(CHOICES[name])}"
    elif name in CAPS:
        valid = value is None or (type(value) is int and value >= 1)
        wanted = "a whole number from 1, or null"
    else:
        valid = isinstance(value, bool)
        wanted = "true or false"
    if not valid:
        raise Refused("bad_rules", name, f"must be {wanted}")


_CLASSIC = Rules()
_PUB = replace(
    _CLASSIC,
    lost_marriages=True,
    lost_shift=-1,
    killed_seven=True,
    two_sevens_mode="off",
    two_sevens_quiet=False,
    two_sevens_red=True,
    limit=100,
)
_VOLENY = replace(
    _PUB, betl=15, durch=30, game_beside_against=True, limit=500, limit_raised=750, sitter_pays=True
)
_LICITOVANY = replace(
    _VOLENY,
    first_marriage="highest",
    against_allowed=False,
    game_beside_against=False,
    two_sevens_mode="separate",
    max_fleks=4,
)
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {"classic": _CLASSIC, "pub": _PUB, "csm_voleny": _VOLENY, "csm_licitovany": _LICITOVANY}
)
