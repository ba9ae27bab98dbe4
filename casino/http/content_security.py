"""Sends one Content-Security-Policy with every page: only the site's own scripts and styles."""

from django.http import HttpRequest, HttpResponse

from casino.http import Handler

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


def strict_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = POLICY
        return response

    return middleware
