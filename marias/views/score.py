"""Reading a sheet. The owner and the holders of its link get the same pages."""

from functools import partial
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from marias import export, money
from marias.models import Sheet
from marias.score import Score
from wuerfelkrieg.formats.charts import line_chart
from wuerfelkrieg.formats.spreadsheet import csv_download

from .access import for_owner

DEALS_A_PAGE = 30


def score_page(request: HttpRequest, sheet: Sheet, *, is_shared: bool = False) -> HttpResponse:
    score = Score(sheet)
    page = Paginator(sheet.entries.order_by("-id"), DEALS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "sheet": sheet,
        "is_shared": is_shared,
        "score": score,
        "chart": _chart(score),
        "page": page,
        "rows": list(score.rows(page)),
    }
    return render(request, "marias/score.html", context)


def deal_page(
    request: HttpRequest, sheet: Sheet, key: UUID, *, is_shared: bool = False
) -> HttpResponse:
    row = next(Score(sheet).rows(sheet.entries.filter(key=key)), None)
    if row is None:
        raise Http404
    return render(request, "marias/deal.html", {"sheet": sheet, "is_shared": is_shared, "row": row})


score = for_owner(score_page)
deal = for_owner(deal_page)


@for_owner
def download(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    return csv_download(f"marias-{timezone.localdate(sheet.opened)}.csv", export.rows(sheet))


def _chart(score: Score) -> str:
    names = (player.name for player in score.players)
    return line_chart(
        dict(zip(names, zip(*score.history, strict=True), strict=True)),
        caption=_("Running totals in %(currency)s") % {"currency": score.sheet.currency},
        first_label=_("At the start"),
        last_label=_("Deal %(number)s") % {"number": score.deals},
        show_value=partial(money.show, language=get_language(), signed=True),
    )
