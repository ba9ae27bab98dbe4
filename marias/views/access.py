"""The two ways to a sheet: owning it, or holding its read-only link."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.cache import never_cache

from marias.models import Sheet

View = Callable[..., HttpResponse]


def for_owner(view: View) -> View:
    """Hands the view the sheet of its URL. To anyone else, staff included, it does not exist."""

    @never_cache  # the back button must not bring back a used form or an old score
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        return view(request, get_object_or_404(Sheet, pk=pk, owner=request.user), **kwargs)

    return guarded


def for_link_holder(view: View) -> View:
    """Hands the view the sheet of a link, in its owner's language unless the reader chose one."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, link_key: UUID, **kwargs: Any) -> HttpResponse:
        sheet = Sheet.objects.filter(link_key=link_key).first()
        if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
            browser_language = translation.get_language_from_request(request)
            translation.activate(sheet.link_language if sheet else browser_language)
        if sheet:
            response = view(request, sheet, **kwargs)
        else:
            response = render(request, "marias/link_gone.html", status=404)
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded
