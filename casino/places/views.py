from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from casino.accounts.models import HouseRules
from casino.accounts.signals import has_gold_at_stake
from casino.places.models import HOME_PAGE, HOME_SLUG, BigWin, Place
from wuerfelkrieg.formats.addresses import is_page
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.text import translated

NEWS_SHOWN = 5


@never_cache
def place(request: HttpRequest, slug: str) -> HttpResponse:
    place = get_object_or_404(Place, slug=slug)
    navs = [Nav(translated(nav.label), nav.address) for nav in place.navs.all()]
    if slug != HOME_SLUG and not _has_a_way_out(navs):
        navs.append(way_home())
    wins = BigWin.objects.exclude(player__is_active=False, player__is_deleted=False)
    news = wins.select_related("player").order_by("-pk")[:NEWS_SHOWN]
    context = {
        "name": translated(place.name),
        "text": translated(place.text),
        "navs": navs,
        "news": news if place.shows_news else [],
        "has_gold_at_stake": request.user.is_authenticated and has_gold_at_stake(request.user),
        "rules": HouseRules.current,
    }
    return render(request, "places/place.html", context)


def way_home() -> Nav:
    """Return a nav to the casino, for a page that has no other way out."""
    return Nav(_("C?To the casino"), HOME_PAGE)


def _has_a_way_out(navs: list[Nav]) -> bool:
    """Tell whether a nav leads to another place or site. A game only leads back here."""
    places = {other.address for other in Place.objects.only("slug")}
    return any(nav.url in places or not is_page(nav.url) for nav in navs)
