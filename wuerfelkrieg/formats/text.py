import unicodedata

from django.utils.translation import pgettext


def tidy(typed: str) -> str:
    """Composed characters and single spaces, however it was typed or pasted.

    Check the length first: composing a long run of accents takes quadratic time.
    """
    visible = "".join(character for character in typed if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def translated(stored: str) -> str:
    """A fresh install's texts are stored in German, and translated until an admin rewrites them."""
    return pgettext("fresh install", stored) if stored else ""
