"""The views that show the score and the bills, to the owner and to holders of the link."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from marias import export, money
from marias.models import Sheet
from marias.score import Score
from marias.stamps import stamp
from wuerfelkrieg.formats.charts import line_chart
from wuerfelkrieg.formats.spreadsheet import csv_download

from .access import for_owner

DEALS_A_PAGE = 30


def score_page(request: HttpRequest, sheet: Sheet, *, is_shared: bool = False) -> HttpResponse:
    score = Score(sheet)
    page = Paginator(sheet.entries.order_by("-id"), DEALS_A_PAGE).get_page(request.GET.get("page"))
    deleted = [] if is_shared else list(score.rows(sheet.deleted_entries.order_by("-id")))
    key = request.GET.get("deleted")
    context = {
        "sheet": sheet,
        "is_shared": is_shared,
        "score": score,
        "seen": stamp(score.balances),  # the payments on offer are only right for this score
        "chart": _chart(score),
        "page": page,
        "rows": list(score.rows(page)),
        "deleted": deleted,
        "just_deleted": next((row for row in deleted if str(row.entry.key) == key), None),
    }
    return render(request, "marias/score.html", context)


def deal_page(
    request: HttpRequest, sheet: Sheet, key: UUID, *, is_shared: bool = False
) -> HttpResponse:
    row = next(Score(sheet).rows(sheet.entries.filter(key=key)), None)
    if row is None:
        return entry_gone(request, sheet, key, is_shared=is_shared)
    return render(request, "marias/deal.html", {"sheet": sheet, "is_shared": is_shared, "row": row})


def entry_gone(
    request: HttpRequest, sheet: Sheet, key: UUID, *, is_shared: bool = False
) -> HttpResponse:
    """Redirect from a deleted entry to the score, which offers its owner to undo the deletion."""
    if not is_shared and sheet.deleted_entries.filter(key=key).exists():
        return redirect(reverse("marias:score", args=[sheet.pk], query={"deleted": key}))
    messages.info(request, _("That entry is no longer on the sheet."))
    if is_shared:
        return redirect("marias:shared_score", sheet.link_key)
    return redirect("marias:score", sheet.pk)


score = for_owner(require_safe(score_page))
deal = for_owner(require_safe(deal_page))


@for_owner
@require_safe
def download(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return csv_download(f"marias-{timezone.localdate(sheet.opened)}.csv", export.rows(sheet))


def _chart(score: Score) -> str:
    names = (player.name for player in score.players)
    return line_chart(
        dict(zip(names, zip(*score.history, strict=True), strict=True)),
        caption=_("Running totals in %(currency)s") % {"currency": score.sheet.currency},
        first_label=_("At the start"),
        last_label=pgettext("marias", "Now"),
        show_value=partial(money.show, language=get_language(), signed=True),
    )
