"""Where the addresses in navs and ways back lead."""

from django.dispatch import Signal

from casino.places.models import Place, PlaceNav
from wuerfelkrieg.adminparts.links import is_elsewhere, page_at

# With the `address` of a page that exists. A receiver returns True if it would show nothing.
address_doubted = Signal()


def leads_nowhere(address: str) -> bool:
    if not page_at(address):
        return not is_elsewhere(address)
    if slug := place_at(address):
        return not Place.objects.filter(slug=slug).exists()
    return any(answer for _receiver, answer in address_doubted.send(Place, address=address))


def place_at(address: str) -> str | None:
    page = page_at(address)
    return page.kwargs["slug"] if page and page.url_name == "place" else None


def navs_to(place: Place) -> list[PlaceNav]:
    others = PlaceNav.objects.exclude(place=place).select_related("place")
    return [nav for nav in others if place_at(nav.address) == place.slug]
