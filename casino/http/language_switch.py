from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views import i18n
from django.views.decorators.csrf import csrf_exempt


# It sets nothing but the language's cookie, and should work in a tab of any age.
@csrf_exempt
def set_language(request: HttpRequest) -> HttpResponse:
    """Switch the language as Django's view does, but never redirect back to this view."""
    response = i18n.set_language(request)
    if urlsplit(response.get("Location", "/")).path in (request.path, "/"):
        response.status_code, response["Location"] = 302, reverse("home")
    return response
