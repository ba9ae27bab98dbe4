"""Where the addresses in navs and ways back lead."""

from django.utils.translation import gettext as _

from casino.places.models import Place, PlaceNav
from wuerfelkrieg.adminparts.links import is_elsewhere, page_at


def leads_nowhere(address: str) -> bool:
    if not page_at(address):
        return not is_elsewhere(address)
    slug = place_at(address)
    return slug is not None and not Place.objects.filter(slug=slug).exists()


def place_at(address: str) -> str | None:
    page = page_at(address)
    return page.kwargs["slug"] if page and page.url_name == "place" else None


def navs_to(place: Place) -> list[PlaceNav]:
    others = PlaceNav.objects.exclude(place=place).select_related("place")
    return [nav for nav in others if place_at(nav.address) == place.slug]


def doomed(nav: PlaceNav) -> str:
    """Its line on the page that deletes what it leads to."""
    return _("The nav “%(nav)s” in “%(place)s”, which leads here") % {
        "nav": nav,
        "place": nav.place,
    }
