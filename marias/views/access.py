"""The two ways to a sheet: owning it, or holding its read-only link."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from marias.models import Sheet
from wuerfelkrieg.db.snapshot import snapshot

from .sending import way_back

View = Callable[..., HttpResponse]


def for_players(view: View) -> View:
    """Asks for a login, after which a form that was sent comes back filled in."""

    @never_cache  # the back button must not bring back a used form or an old score
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if "Marias-Outbox" in request.headers:
            return HttpResponse(status=_status_for_outbox(view, request, **kwargs))
        if request.user.is_authenticated:
            return view(request, **kwargs)
        if request.method == "POST":
            messages.warning(request, _("That is not saved yet. Log in, then send it again."))
        return redirect_to_login(way_back(request))

    return guarded


def _status_for_outbox(view: View, request: HttpRequest, **kwargs: Any) -> HTTPStatus:
    """outbox.js gets no redirect, which it could not tell from that of a login or a hotspot."""
    if not request.user.is_authenticated:
        messages.warning(request, _("Log in, and your waiting entry is sent. It counts once."))
        return HTTPStatus.FORBIDDEN
    is_done = view(request, **kwargs).status_code == HTTPStatus.FOUND
    return HTTPStatus.NO_CONTENT if is_done else HTTPStatus.CONFLICT


def for_owner(view: View) -> View:
    """Hands the view the sheet of its URL. To anyone else, staff included, it does not exist.

    The sheet holds still meanwhile: a form that is sent has it locked, and a page sees one moment.
    """

    @for_players
    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **kwargs: Any) -> HttpResponse:
        own, writes = Sheet.objects.filter(pk=pk, owner=request.user.pk), request.method == "POST"
        with transaction.atomic() if writes else snapshot():
            if sheet := (own.select_for_update() if writes else own).first():
                return view(request, sheet, **kwargs)
        return render(request, "marias/sheet_gone.html", status=404)

    return guarded


def for_link_holder(view: View) -> View:
    """Hands the view the sheet of a link. It speaks its owner's language, failing the reader's."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, link_key: UUID, **kwargs: Any) -> HttpResponse:
        bool(request.user)  # loading the reader may end their session, and a snapshot cannot write
        with snapshot():
            if sheet := Sheet.objects.filter(link_key=link_key).first():
                if not _has_a_language(request):
                    translation.activate(sheet.link_language)
                response = view(request, sheet, **kwargs)
            else:
                response = render(request, "marias/link_gone.html", status=404)
        response["X-Robots-Tag"] = "noindex"
        return response

    return guarded


def _has_a_language(request: HttpRequest) -> bool:
    has_chosen = settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    return has_chosen or request.LANGUAGE_CODE in request.headers.get("Accept-Language", "")
