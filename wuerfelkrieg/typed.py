"""What people type into the game: a table's stakes, a stake, a lucky word."""

import re

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.numbers import grouped, whole_number
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.refusal import Refusal

HIGHEST_STAKE = 1_000_000_000
MOST_STAKES = 12
LONGEST_WORD = 40


def stake(text: str) -> int:
    amount = whole_number(text)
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
    """A list such as `10, 50, 100` or `10/50/100`, from low to high."""
    pieces = re.findall(r"[^\s,;/]+", text) or [""]
    amounts = sorted(set(map(stake, pieces)))
    if len(amounts) > MOST_STAKES:
        raise Refusal(_("A table offers at most %(most)d stakes.") % {"most": MOST_STAKES})
    return amounts


def lucky_word(text: str) -> str:
    """Tidied like a name, so that the word shown afterwards is the very word the dice used."""
    word = tidy(text)
    if len(word) > LONGEST_WORD:
        raise Refusal(_("A lucky word has at most %(most)d characters.") % {"most": LONGEST_WORD})
    if not word.isprintable():
        raise Refusal(_("The lucky word holds a character that cannot be shown."))
    return word
