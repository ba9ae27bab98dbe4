"""The ways to the players' pages. Each names the table, so that the page can lead back to it."""

from functools import lru_cache

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from wuerfelkrieg.addresses import address
from wuerfelkrieg.formats.navs import Nav


def at_table(slug: str) -> tuple[Nav, ...]:
    return _at_table(slug, get_language())


def in_match() -> tuple[Nav, ...]:
    return _in_match(get_language())


# Remembered, since every click draws them.


@lru_cache(maxsize=512)
def _at_table(slug: str, language: str) -> tuple[Nav, ...]:
    return (
        Nav(_("Rules and records")),
        Nav(_("O?Rules and odds"), address(op="rules", table=slug)),
        Nav(_("M?My matches"), address(op="matches", table=slug)),
        Nav(_("G?My gold and luck"), address(op="luck", table=slug)),
        Nav(_("H?Hall of fame"), address(op="fame", table=slug)),
        Nav(_("C?Check the dice"), address(op="check", table=slug)),
    )


@lru_cache
def _in_match(language: str) -> tuple[Nav, ...]:
    return (Nav(_("O?Rules and odds"), address(op="rules")),)
