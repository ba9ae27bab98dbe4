"""The registry of pages beside the table, such as the hall of fame. Apps add theirs to ITEMS."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit


class Item(NamedTuple):
    label: str | Promise
    # Builds the page, and must change nothing. The flow adds the navs.
    read: Callable[[Visit, Table], Screen]
    is_open_in_match: bool = False


# By `op`, in the order of their navs.
ITEMS: dict[str, Item] = {}


def navs(table: Table | None) -> tuple[Nav, ...]:
    """Return the menu's links at a table, or, for None, those that may be opened in a match."""
    return _navs(table.slug if table else "", get_language())


@lru_cache(maxsize=512)
def _navs(slug: str, language: str) -> tuple[Nav, ...]:
    if not slug:
        in_match = [(op, item) for op, item in ITEMS.items() if item.is_open_in_match]
        return tuple(Nav(str(item.label), address(op=op)) for op, item in in_match)
    links = [Nav(str(item.label), address(op=op, table=slug)) for op, item in ITEMS.items()]
    return (Nav(_("Rules and records")), *links) if links else ()
