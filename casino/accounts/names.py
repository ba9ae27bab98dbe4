"""The rules for players' names: which are allowed, and which count as the same."""

import re
import unicodedata

from confusable_homoglyphs.categories import unique_aliases
from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.text import tidy

LONGEST_NEW_NAME = 30
# Checked before any other work: composing a long run of accents takes quadratic time.
LONGEST_TYPED = 200
# Letters and marks that draw nothing: fillers, the blank braille cell, variation selectors.
BLANK = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]")
# Japanese, Korean and Chinese words mix these with Han.
BESIDE_HAN = {"HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO"}


def login_key(name: str) -> str:
    """Return the form by which logins are compared: Jörg is JÖRG, and not Jorg."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


def look_of(name: str) -> str:
    """Return a key that look-alike names share, by Unicode's table of confusable letters.

    It is stored with each player, so a change needs a migration.
    """
    # The table knows that I passes for l, and m for rn, but nothing of case.
    return _skeleton(_skeleton(name).casefold())[:255]


def validate_new_name(name: str) -> None:
    """Check a new name's length and letters. `@` and `#` mark linked and deleted players."""
    if not 2 <= len(name) <= LONGEST_NEW_NAME:
        message = _("A name has 2 to %(most)d characters.") % {"most": LONGEST_NEW_NAME}
        raise ValidationError(message, code="length")
    if not all(character.isalnum() or character in " -_.'’" for character in name):
        message = _("A name may hold letters, digits, spaces and - _ . ' only.")
        raise ValidationError(message, code="characters")
    if not all(look_of(character) for character in name.replace(" ", "")):
        raise ValidationError(_("A name may not hold invisible characters."), code="invisible")
    if name != (plain := unicodedata.normalize("NFKC", name)):
        message = _("Write the name in ordinary letters: %(name)s") % {"name": plain}
        raise ValidationError(message, code="fancy")
    if any(map(_mixes_alphabets, name.split())):
        message = _("A word may not mix alphabets, such as Latin and Cyrillic.")
        raise ValidationError(message, code="mixed")
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."), code="characters")


def _skeleton(text: str) -> str:
    drawn = BLANK.sub("", unicodedata.normalize("NFKD", text))
    letters = (letter for letter in drawn if unicodedata.category(letter) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFD", "".join(map(_prototype, letters)))


def _prototype(letter: str) -> str:
    """Return the letter that stands for all of this one's look-alikes in Unicode's table."""
    twins = _twins(letter)
    if len(twins) != 1:
        return letter
    # A mere pair does not say which is which. The longer one may be spelt out of others.
    return min(letter, twins[0], key=lambda each: (-len(_twins(each)), -len(each), each))


def _twins(letters: str) -> list[str]:
    return [twin["c"] for twin in confusables_data.get(letters, ())]


def _mixes_alphabets(word: str) -> bool:
    alphabets = unique_aliases(word) - {"COMMON", "INHERITED"}
    return len({"HAN" if each in BESIDE_HAN else each for each in alphabets}) > 1
