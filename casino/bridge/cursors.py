"""The cursor in a LoGD account's row, which says how much of the ledger its gold includes."""

import re
from typing import NamedTuple, Self

_WRITTEN = re.compile(r"([0-9a-f]{32})\.([0-9a-f]{8})\.([0-9]{1,18})(?:\.([rdpm])([0-9]{1,18}))?")


class Cursor(NamedTuple):
    """Written as `token.epoch.number`, then `.r600` for a remainder or `.d600` for a debt.

    LoGD keeps it as one string, so that its parts can only be lost together.
    """

    token: str
    epoch: str
    # The last ledger entry that the account has seen.
    number: int
    # The part of the entries up to there that is still unpaid. Negative for a debt.
    remainder: int = 0
    # `.p600` or `.m600`, stored by 1.2.0. It is no remainder: the entries after `number` hold it.
    put_off: int = 0

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (found := _WRITTEN.fullmatch(text)):
            return None
        token, epoch, number, letter, digits = found.groups("0")
        gold = -int(digits) if letter in "dm" else int(digits)
        remainder, put_off = (0, gold) if letter in "pm" else (gold, 0)
        return cls(token, epoch, int(number), remainder, put_off)

    def __str__(self) -> str:
        suffix = f".{'r' if self.remainder > 0 else 'd'}{abs(self.remainder)}"
        return f"{self.token}.{self.epoch}.{self.number}{suffix if self.remainder else ''}"
