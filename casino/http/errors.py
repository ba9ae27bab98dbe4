"""Error pages that need more than a template."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import defaults

from casino.config.database import outage_behind

SECONDS_UNTIL_RETRY = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer 503 if the exception being handled is a database outage, else 500."""
    if outage_behind(sys.exception()):
        return unavailable(request)
    return defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when it cannot save the session.
    if outage_behind(exception):
        return unavailable(request)
    is_unknown_host = isinstance(exception, DisallowedHost)
    return page("errors/unknown_host.html" if is_unknown_host else "400.html", 400)


def page(
    template: str, status: int, headers: dict | None = None, **context: object
) -> HttpResponse:
    """Draw an error page without the request, whose form, address or user may be unreadable."""
    return HttpResponse(render_to_string(template, context), status=status, headers=headers)


def unavailable(request: HttpRequest) -> HttpResponse:
    headers = {"Retry-After": str(SECONDS_UNTIL_RETRY), "Cache-Control": "no-store"}
    return page("503.html", 503, headers, again=_page_to_try_again(request))


def _page_to_try_again(request: HttpRequest) -> str:
    """Return the address for "Try again". After a POST it is the page that held the form."""
    if request.method == "GET":
        address = request.get_full_path()
    else:
        address = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(address, request.get_host())
    return address if is_ours else reverse("home")
