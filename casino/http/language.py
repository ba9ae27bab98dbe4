"""Chooses a request's language: the visitor's choice, or else German.

The texts that an admin writes exist in one language only, so the browser's language is asked only
under BROWSER_LANGUAGE_PATHS, and on a page such as the login whose `next` leads there.
"""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import get_script_prefix, reverse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views import i18n
from django.views.decorators.csrf import csrf_exempt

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


# It sets nothing but the language's cookie, and should work in a tab of any age.
@csrf_exempt
def set_language(request: HttpRequest) -> HttpResponse:
    """Switch the language as Django's view does, but never redirect back to this view."""
    response = i18n.set_language(request)
    if urlsplit(response.get("Location", "/")).path in (request.path, "/"):
        response.status_code, response["Location"] = 302, reverse("home")
    return response
