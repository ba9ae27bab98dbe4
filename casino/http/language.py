"""Chooses a request's language: the visitor's choice, or else German.

The texts that an admin writes exist in one language only, so the browser's language is asked only
under BROWSER_LANGUAGE_PATHS, and on a page such as the login whose `next` leads there.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import get_script_prefix
from django.utils import translation
from django.utils.cache import patch_vary_headers

from casino.http import Handler


def chosen_language(get_response: Handler) -> Handler:
    offered = dict(settings.LANGUAGES)

    def middleware(request: HttpRequest) -> HttpResponse:
        language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        asks_browser = language not in offered and _follows_the_browser(request)
        if asks_browser:
            language = translation.get_language_from_request(request)
        request.LANGUAGE_CODE = language if language in offered else settings.LANGUAGE_CODE
        translation.activate(request.LANGUAGE_CODE)
        response = get_response(request)
        if asks_browser:
            patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def _follows_the_browser(request: HttpRequest) -> bool:
    paths = tuple(get_script_prefix() + path for path in settings.BROWSER_LANGUAGE_PATHS)
    return request.path.startswith(paths) or request.GET.get("next", "").startswith(paths)
