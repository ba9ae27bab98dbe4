"""Takes a linked server's call past the middleware that only a browser's request needs."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from casino.bridge import signing
from casino.bridge.click import click


def answer_calls(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_call = request.path_info == f"/{signing.ENDPOINT}"
        return click(request) if is_call else get_response(request)

    return middleware
