"""A cursor says which of a linked player's movements their LoGD account row includes."""

import re
from typing import NamedTuple, Self

_WRITTEN = re.compile(r"([0-9a-f]{32})\.([0-9a-f]{8})\.([0-9]{1,18})")


class Cursor(NamedTuple):
    """LoGD keeps it as one string, so that its parts can only be lost together."""

    token: str
    epoch: str
    number: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = _WRITTEN.fullmatch(text)
        return cls(found[1], found[2], int(found[3])) if found else None

    def __str__(self) -> str:
        return f"{self.token}.{self.epoch}.{self.number}"
