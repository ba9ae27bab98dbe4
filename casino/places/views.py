from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from casino.accounts.models import HouseRules
from casino.logd.navs import Nav
from casino.places.models import HOME_SLUG, BigWin, Place
from casino.places.shipped import translated

NEWS_SHOWN = 5


@never_cache
def place(request: HttpRequest, slug: str) -> HttpResponse:
    place = get_object_or_404(Place, slug=slug)
    navs = [Nav(translated(nav.label), nav.address) for nav in place.navs.all()]
    if slug != HOME_SLUG and not any(nav.url for nav in navs):
        navs.append(Nav(_("C?To the casino"), f"{HOME_SLUG}.php"))
    news = BigWin.objects.select_related("player").order_by("-pk")[:NEWS_SHOWN]
    context = {
        "name": translated(place.name),
        "text": translated(place.text),
        "navs": navs,
        "news": news if place.shows_news else [],
        "rules": HouseRules.current,
    }
    return render(request, "places/place.html", context)
