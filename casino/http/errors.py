"""Error pages that need more than a template."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults

from casino.config.database import outage_behind

SECONDS_UNTIL_RETRY = 5


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "errors/form_expired.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer 503 if the exception being handled is a database outage, else 500."""
    if outage_behind(sys.exception()):
        return unavailable(request)
    return defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when it cannot save the session.
    if outage_behind(exception):
        return unavailable(request)
    if isinstance(exception, DisallowedHost):
        return HttpResponse(render_to_string("errors/unknown_host.html"), status=400)
    # Without the request, whose form or address may be what cannot be read.
    return HttpResponse(render_to_string("400.html"), status=400)


def not_allowed(blank: HttpResponse) -> HttpResponse:
    """Give Django's blank 405 response a page."""
    headers = {"Allow": blank.get("Allow", "")}
    return HttpResponse(render_to_string("400.html"), status=405, headers=headers)


def too_large(limit: int) -> HttpResponse:
    return HttpResponse(render_to_string("413.html", {"limit": limit}), status=413)


def wrong_charset() -> HttpResponse:
    return HttpResponse(render_to_string("415.html"), status=415)


def unavailable(request: HttpRequest) -> HttpResponse:
    # Rendered without the request, whose user would be looked up in the database.
    page = render_to_string("503.html", {"again": _page_to_try_again(request)})
    headers = {"Retry-After": str(SECONDS_UNTIL_RETRY), "Cache-Control": "no-store"}
    return HttpResponse(page, status=503, headers=headers)


def _page_to_try_again(request: HttpRequest) -> str:
    """Return the address for "Try again". After a POST it is the page that held the form."""
    if request.method == "GET":
        address = request.get_full_path()
    else:
        address = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(address, request.get_host())
    return address if is_ours else reverse("home")
