"""The views that make, revoke and serve a sheet's read-only link."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from marias import sheets
from marias.models import Sheet

from .access import for_link_holder, for_owner
from .score import deal_page, score_page


@for_owner
def share(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if request.method == "POST":
        sheets.share(sheet, get_language())
    return redirect("marias:table", sheet.pk)


@for_owner
def revoke(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Revoke the link, unless the form was drawn for an older one."""
    if request.method == "POST":
        if sheet.link_key and request.POST.get("link") not in (None, str(sheet.link_key)):
            messages.info(request, _("That link was revoked earlier. This is a newer one."))
        else:
            sheets.revoke_link(sheet)
            messages.success(request, _("The link is revoked. It will never work again."))
    return redirect("marias:table", sheet.pk)


@require_safe
@for_link_holder
def score(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return score_page(request, sheet, is_shared=True)


@require_safe
@for_link_holder
def deal(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    return deal_page(request, sheet, key, is_shared=True)
