"""A cursor says which of a linked player's movements their LoGD account row includes."""

import re
from typing import NamedTuple, Self

_WRITTEN = re.compile(r"([0-9a-f]{32})\.([0-9a-f]{8})\.([0-9]{1,18})(?:\.([pm][0-9]{1,18}))?")


class Cursor(NamedTuple):
    """LoGD keeps it as one string, so that its parts can only be lost together."""

    token: str
    epoch: str
    number: int
    # What a daily limit keeps waiting after it, which a restore of ours must not lose.
    waiting: int = 0

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (found := _WRITTEN.fullmatch(text)):
            return None
        waiting = int((found[4] or "p0").replace("p", "+").replace("m", "-"))
        return cls(found[1], found[2], int(found[3]), waiting)

    def __str__(self) -> str:
        waiting = f".{'p' if self.waiting > 0 else 'm'}{abs(self.waiting)}" if self.waiting else ""
        return f"{self.token}.{self.epoch}.{self.number}{waiting}"
