"""A cursor says which of a linked player's movements their LoGD account row includes."""

import re
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, Self

# Some editions keep gold in a signed 32-bit column, and old PHP counts no further.
MAX_GOLD = 2**31 - 1

_WRITTEN = re.compile(r"([0-9a-f]{32})\.([0-9a-f]{8})\.([0-9]{1,18})")


class Cursor(NamedTuple):
    """LoGD keeps it as one string, so that its parts can only be lost together."""

    token: str
    epoch: str
    number: int
    # The last page that the account saved left a match open, so it has not seen the end.
    # Written as a zero before the number, which keeps the form that is public.
    awaits_result: bool = False

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (found := _WRITTEN.fullmatch(text)):
            return None
        token, epoch, digits = found.groups()
        return cls(token, epoch, int(digits), awaits_result=digits != str(int(digits)))

    def __str__(self) -> str:
        return f"{self.token}.{self.epoch}.{'0' if self.awaits_result else ''}{self.number}"


def deliverable(gold: int, amounts: Iterable[int]) -> int:
    """How many of these movements, from the first on, a purse can take as one step.

    A purse that is already out of range may move towards the range, and no further out.
    """
    lowest, highest = min(gold, 0), max(gold, MAX_GOLD)
    nets = enumerate(accumulate(amounts), start=1)
    return max((count for count, net in nets if lowest <= gold + net <= highest), default=0)
