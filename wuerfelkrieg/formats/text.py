import unicodedata

from django.utils.translation import pgettext


def tidy(typed: str) -> str:
    """Normalise typed text: compose accents, collapse spaces, and drop invisible characters.

    Check the length first: composing a long run of accents takes quadratic time.
    """
    visible = "".join(character for character in typed if unicodedata.category(character) != "Cf")
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def translated(stored: str) -> str:
    """Translate a stored text if it is one that a fresh install ships, else return it as it is."""
    return pgettext("fresh install", stored) if stored else ""
