"""When two typed names are the same name."""

import unicodedata

import disarm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.text import tidy

LONGEST_NEW_NAME = 30
# Checked before any other work: composing a long run of accents takes quadratic time.
LONGEST_TYPED = 200


def login_key(name: str) -> str:
    """Jörg is JÖRG, and not Jorg."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


def look_of(name: str) -> str:
    """The same for names that pass for each other, by Unicode's table of confusable letters."""
    return disarm.skeleton_key(name)[:255]


def validate_new_name(name: str) -> None:
    """Sign-up leaves out `@` and `#`, which mark linked and deleted players."""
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
    if any(map(disarm.is_mixed_script, name.split())):
        message = _("A word may not mix alphabets, such as Latin and Cyrillic.")
        raise ValidationError(message, code="mixed")
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."), code="characters")
