"""German until a visitor chooses otherwise.

The browser's language is not asked: the texts that an admin writes exist in one language only.
"""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation


def chosen_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    offered = dict(settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        chosen = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        request.LANGUAGE_CODE = chosen if chosen in offered else settings.LANGUAGE_CODE
        translation.activate(request.LANGUAGE_CODE)
        return get_response(request)

    return middleware
