"""When two typed names are the same name."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.text import tidy

LONGEST_NEW_NAME = 30
# Checked before any other work: composing a long run of accents takes quadratic time.
LONGEST_TYPED = 200


def login_key(name: str) -> str:
    """Jörg is JÖRG, and not Jorg."""
    return unicodedata.normalize("NFC", tidy(name).casefold())


def validate_new_name(name: str) -> None:
    """Sign-up leaves out `@` and `#`, which mark linked and deleted players."""
    if not 2 <= len(name) <= LONGEST_NEW_NAME:
        message = _("A name has 2 to %(most)d characters.") % {"most": LONGEST_NEW_NAME}
        raise ValidationError(message, code="length")
    if not all(character.isalnum() or character in " -_.'’" for character in name):
        message = _("A name may hold letters, digits, spaces and - _ . ' only.")
        raise ValidationError(message, code="characters")
    if not any(character.isalnum() for character in name):
        raise ValidationError(_("A name needs a letter or a digit."), code="characters")
