"""Recording, correcting and deleting a deal. A form sent with `preview` changes nothing."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from marias import sheets
from marias.forms.deal import TableDealForm
from marias.models import Sheet
from marias.score import Score
from marias.turns import next_table, table_of
from wuerfelkrieg.refusal import Refusal

from .access import for_owner


@for_owner
def record(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    form = TableDealForm(request.POST or None, terms=sheet.terms, table=next_table(sheet))
    key = _posted_key(request) if form.is_bound else uuid4()
    if form.is_valid() and "preview" not in request.POST:
        try:
            if not sheets.record_deal(sheet, key, form.lineup, form.bill):
                messages.info(request, _("The form came twice. The deal is on the sheet once."))
            return redirect(sheet)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            key = uuid4()
    score = Score(sheet)
    last = next(score.rows(sheet.entries.order_by("-id")[:1]), None)
    context = {"sheet": sheet, "score": score, "last": last, "form": form, "key": key}
    return render(request, "marias/record.html", context)


@for_owner
def correct(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    entry = get_object_or_404(sheet.entries, key=key)
    form = TableDealForm(
        request.POST or None, terms=entry.terms, table=table_of(entry), deal=entry.bill["deal"]
    )
    if form.is_valid() and "preview" not in request.POST:
        sheets.correct_deal(entry, form.lineup, form.bill)
        messages.success(request, _("The deal is corrected."))
        return redirect("marias:deal", sheet.pk, key)
    number = sheet.entries.filter(pk__lte=entry.pk).count()
    context = {"sheet": sheet, "entry": entry, "number": number, "form": form}
    return render(request, "marias/correct.html", context)


@require_POST
@for_owner
def delete(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    sheets.delete_deal(sheet, key)
    messages.success(request, _("The deal is deleted."))
    return redirect("marias:score", sheet.pk)


def _posted_key(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("key", ""))
    except ValueError:
        raise BadRequest("The deal form came without its key.") from None
