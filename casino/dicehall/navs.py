"""Works out where a place's navs lead, and adds or moves a table's nav along with the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.utils.translation import gettext as _

from casino.dicehall.models import first_table, tables_of
from casino.places.models import Place, PlaceNav
from wuerfelkrieg.formats.addresses import is_elsewhere, page_at
from wuerfelkrieg.models import Table
from wuerfelkrieg.models.table import SLUG

PLAY_LABEL = "W?Würfelkrieg spielen"


def is_game(address: str) -> bool:
    page = page_at(address)
    return page is not None and page.url_name == "wuerfelkrieg"


def table_at(address: str) -> Table | None:
    if not is_game(address):
        return None
    if not (slug := _query(address).get("table", "").strip().lower()):
        return first_table()
    return tables_of(None).filter(slug=slug).first() if SLUG.match(slug) else None


def place_at(address: str) -> str | None:
    page = page_at(address)
    return page.kwargs["slug"] if page and page.url_name == "place" else None


def leads_nowhere(address: str) -> bool:
    if is_game(address):
        return not table_at(address)
    if slug := place_at(address):
        return not Place.objects.filter(slug=slug).exists()
    return not (page_at(address) or is_elsewhere(address))


def navs_to_table(table: Table) -> list[PlaceNav]:
    return [nav for nav in PlaceNav.objects.all() if table_at(nav.address) == table]


def navs_to_place(place: Place) -> list[PlaceNav]:
    others = PlaceNav.objects.exclude(place=place).select_related("place")
    return [nav for nav in others if place_at(nav.address) == place.slug]


def deletion_line(nav: PlaceNav) -> str:
    """Describe a nav on the confirmation page that deletes its target, and so the nav too."""
    line = _("The nav “%(nav)s” in “%(place)s”, which leads here")
    return line % {"nav": nav, "place": nav.place}


@contextmanager
def kept_on_their_tables() -> Iterator[None]:
    """Make bare `wuerfelkrieg.php` navs name their table, if the block changes the default one."""
    before = first_table()
    yield
    if before and before != first_table():
        for nav in PlaceNav.objects.all():
            if is_game(nav.address) and "table" not in (query := _query(nav.address)):
                named = urlencode(query | {"table": before.slug})
                nav.address = urlsplit(nav.address)._replace(query=named).geturl()
                nav.save()


def add(table: Table, place: Place) -> None:
    # Beside the fresh install's own link, under "Spiele".
    place.navs.create(label=_label_in(place, table), address=table.address, position=20)


def move(table: Table, old: Place | None, new: Place | None) -> None:
    """Move a table's nav from its old place to the new one. A nav in a third place stays."""
    navs = navs_to_table(table)
    left = PlaceNav.objects.filter(pk__in=[nav.pk for nav in navs], place=old)
    if new is None or any(nav.place_id == new.pk for nav in navs):
        left.delete()
    elif old is None:
        add(table, new)
    else:
        left.filter(label=PLAY_LABEL).update(label=_label_in(new, table))
        left.update(place=new)


def _label_in(place: Place, table: Table) -> str:
    """Return the usual label for a place's first table, and the table's own name for others."""
    return table.name if any(table_at(nav.address) for nav in place.navs.all()) else PLAY_LABEL


def _query(address: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(address).query))
