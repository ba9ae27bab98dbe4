"""Parses and validates what people type: a table's stakes, a stake, a lucky word."""

import re

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.numbers import grouped, whole_number
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.refusal import Refusal

HIGHEST_STAKE = 1_000_000_000
MOST_STAKES = 12
LONGEST_WORD = 40
# Both players' words, with a plus between them.
LONGEST_DUEL_WORD = 2 * LONGEST_WORD + 1
LONGEST_FIELD = 200

_PIECE = re.compile(r"[^\s,;/]+")
# No stake begins with a zero, so `1,000` can only be one number.
_BEFORE_A_ZERO_GROUP = re.compile(r"(?<=[0-9])[,\s](?=0[0-9]{2}\b)")
_NEIGHBOURS = re.compile(r"(?<![0-9.])([0-9.]+)([,\s])(?=([0-9]+))")
# "Match 18" or "Duel 4" in each of the game's languages, or a purse's reference.
_NUMBERED = re.compile(
    r"\b(?:(?P<duel>duell?|souboj)|match|partie|wuerfelkrieg)[\s:#]+(?P<number>[0-9]{1,18})\b",
    re.IGNORECASE,
)


def limited(text: str) -> str:
    """Refuse a text that is far too long. Call it before any other work on the text."""
    if len(text) > LONGEST_FIELD:
        message = _("That is far too long: %(length)d characters.")
        raise Refusal(message % {"length": len(text)})
    return text


def stake(text: str) -> int:
    amount = whole_number(limited(text))
    if not text.strip():
        raise Refusal(_("Choose a stake."))
    if amount is None:
        shown = Truncator(text).chars(20)
        raise Refusal(_("“%(text)s” is not a whole number of coins.") % {"text": shown})
    if amount < 1:
        raise Refusal(_("A stake is at least 1 gold."))
    if amount > HIGHEST_STAKE:
        raise Refusal(_("A stake is at most %(most)s gold.") % {"most": grouped(HIGHEST_STAKE)})
    return amount


def stakes(text: str) -> list[int]:
    """Parse a list such as `10, 50, 100` or `10/50/1.000`, and sort it from low to high."""
    pieces = _PIECE.findall(_BEFORE_A_ZERO_GROUP.sub(".", limited(text))) or [""]
    amounts = sorted(set(map(stake, pieces)))
    if len(amounts) > MOST_STAKES:
        raise Refusal(_("A table offers at most %(most)d stakes.") % {"most": MOST_STAKES})
    return amounts


def check_grouping(text: str) -> None:
    """Refuse a list in which `2,500` or `1 500` may be one stake or two."""
    text = _BEFORE_A_ZERO_GROUP.sub(".", text)
    pairs = _NEIGHBOURS.findall(text)
    doubts = [pair for pair in pairs if len(pair[0]) <= 3 and len(pair[2]) == 3]
    # In `10,50,100` the first comma shows what the second is for, as long as the list rises.
    parts_stakes = {pair[1] for pair in pairs if pair not in doubts}
    amounts = list(map(stake, _PIECE.findall(text)))
    for left, separator, right in doubts:
        if separator not in parts_stakes or amounts != sorted(amounts):
            message = _("Is “%(typed)s” one stake or two? Write %(one)s, or else %(two)s.")
            readings = {"one": left + right, "two": f"{left}, {right}"}
            raise Refusal(message % {"typed": left + separator + right, **readings})


def match_or_duel(text: str) -> tuple[bool, int] | None:
    """Find a mention such as “Partie 18” in a text. Return whether it is a duel, and its number."""
    found = _NUMBERED.search(text)
    return (bool(found["duel"]), int(found["number"])) if found else None


def lucky_word(text: str, longest: int = LONGEST_WORD) -> str:
    """Normalise and validate a lucky word, so that the word shown is the one the dice used."""
    word = tidy(limited(text))
    if len(word) > longest:
        raise Refusal(_("A lucky word has at most %(most)d characters.") % {"most": longest})
    if not word.isprintable():
        raise Refusal(_("The lucky word holds a character that cannot be shown."))
    return word
