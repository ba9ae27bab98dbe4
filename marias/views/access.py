"""View decorators that let in a logged-in player, a sheet's owner, or a holder of its link."""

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

from .submission import address_with_answers

View = Callable[..., HttpResponse]


def for_players(view: View) -> View:
    """Require a login. A form that was sent without one comes back filled in afterwards."""

    @never_cache  # the back button must not bring back a used form or an old score
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if "Marias-Outbox" in request.headers:
            return HttpResponse(status=_status_for_outbox(view, request, **kwargs))
        if request.user.is_authenticated:
            return view(request, **kwargs)
        if request.method == "POST":
            messages.warning(request, _("That is not saved yet. Log in, then send it again."))
        return redirect_to_login(address_with_answers(request))

    return guarded


def _status_for_outbox(view: View, request: HttpRequest, **kwargs: Any) -> HTTPStatus:
    """Run the view for outbox.js, and return only a status: done, not taken or login needed.

    The script could not tell our redirect from that of a login or a hotspot.
    """
    if not request.user.is_authenticated:
        messages.warning(request, _("Log in, and your waiting entry is sent. It counts once."))
        return HTTPStatus.FORBIDDEN
    is_done = view(request, **kwargs).status_code == HTTPStatus.FOUND
    return HTTPStatus.NO_CONTENT if is_done else HTTPStatus.CONFLICT


def for_owner(view: View) -> View:
    """Pass the view the sheet of its URL. Anyone but its owner gets a 404, staff included.

    A POST locks the sheet, and any other request reads a snapshot of it.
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
    """Pass the view the sheet of a read-only link.

    If the reader asks for none of our languages, the page is in that in which the link was made.
    """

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
