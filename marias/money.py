"""Parsing and formatting money. An amount is a whole number of hundredths (haléře, cents)."""

import re
import unicodedata
from decimal import Decimal

NO_BREAK_SPACE = "\u00a0"
MINUS = "\u2212"

_TYPED = re.compile(
    r"""
    (?P<before>[^\d\s.,+\-\u2212\u2013]*) \s*
    (?P<whole>\d{1,3}(?:\ \d{3})+|\d*)
    (?:[.,](?:(?P<hundredths>\d{1,2})|[-\u2013]{1,2})?)? \s*  # "1,-" is a whole crown
    (?P<after>(?:[^\d\s.,+\-\u2212\u2013]\D*)?)
    """,
    re.VERBOSE,
)
_SPELLINGS = {"kc": "kč", "czk": "kč", "eur": "€", "euro": "€"}


def parse(text: str) -> tuple[int, str]:
    """Return the amount, and the currency if one was typed. Raise ValueError for other text."""
    match = _TYPED.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not match or not (match["whole"] or match["hundredths"]):
        raise ValueError(f"{text!r} is not an amount of money.")
    if match["before"] and match["after"]:
        raise ValueError(f"{text!r} names two currencies.")
    hundredths = (match["hundredths"] or "").ljust(2, "0")
    return int(match["whole"].replace(" ", "") + hundredths), match["before"] or match["after"]


def same_currency(one: str, other: str) -> bool:
    """Tell whether two spellings, such as "Kč" and "CZK", mean one currency."""
    return _spelling(one) == _spelling(other)


def _spelling(currency: str) -> str:
    folded = unicodedata.normalize("NFKC", currency).casefold().rstrip(".")
    return _SPELLINGS.get(folded, folded)


def as_decimal(amount: int) -> Decimal:
    return Decimal(f"{amount}e-2")


def show(amount: int, language: str, currency: str = "", *, signed: bool = False) -> str:
    """Format an amount as `1 234,50 Kč`, with the language's decimal mark and no-break spaces."""
    whole, hundredths = divmod(abs(amount), 100)
    sign = MINUS if amount < 0 else "+" if signed and amount else ""
    mark = "." if language.startswith("en") else ","
    number = f"{whole:_}".replace("_", NO_BREAK_SPACE) + f"{mark}{hundredths:02}"
    return f"{sign}{number}{NO_BREAK_SPACE}{currency}" if currency else sign + number
