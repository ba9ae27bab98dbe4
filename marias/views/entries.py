"""The views that record, correct, delete and restore a deal, a renonc or a payment."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from marias import sheets
from marias.forms.correction import correction
from marias.forms.deal import TableDealForm
from marias.forms.transfers import USUAL_RENONC, PaymentForm, RenoncForm
from marias.models import Kind, Sheet
from marias.score import Score
from marias.turns import next_table
from marias.wording import in_words

from .access import for_owner
from .score import entry_gone
from .sending import Sending


@for_owner
def deal(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    table = next_table(sheet)
    sending = Sending(request, sheet.terms, [player.pk for player in table.players])
    form = TableDealForm(sending.data, terms=sheet.terms, table=table)
    return _record(request, sheet, sending, form, "marias/record.html", "marias:sheet")


@for_owner
def renonc(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    seated = sheet.seated()
    sending = Sending(request, sheet.terms, [player.pk for player in seated])
    last = sheet.entries.filter(kind=Kind.RENONC).last()
    bases = -last.bill["total"] if last else USUAL_RENONC
    form = RenoncForm(sending.data, sheet.terms, seated, bases=bases)
    return _record(request, sheet, sending, form, "marias/renonc.html", "marias:sheet")


@for_owner
def payment(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    score = Score(sheet)
    sending = Sending(request, score.balances)
    form = PaymentForm(sending.data, sheet.terms, score.players)
    return _record(request, sheet, sending, form, "marias/payment.html", "marias:score")


def _record(
    request: HttpRequest,
    sheet: Sheet,
    sending: Sending,
    form: TableDealForm | RenoncForm | PaymentForm,
    template: str,
    next_page: str,
) -> HttpResponse:
    """Record the form's entry once, however often it is sent, or show the form again.

    It asks first if the form has been used for another entry, or if the sheet has got entries
    since the form was drawn: one of them may be this deal, entered on another phone.
    """
    context: dict[str, Any] = {"sheet": sheet, "sending": sending, "form": form}
    unseen = []
    if sending.last_arrival is not None:
        later = sheet.entries.filter(arrival__gt=sending.last_arrival)
        unseen = list(later.exclude(key=sending.key).order_by("-id"))
    if sending.is_unsaved and (earlier := sheet.entries.filter(key=sending.key).first()):
        recorded = earlier.booking(sheet.players.in_bulk())
        if form.is_valid() and form.booking == recorded:
            if request.method == "POST":
                messages.info(request, _("The form came twice. It is on the sheet once."))
            return redirect(next_page, sheet.pk)
        context["recorded"], sending.key = in_words(recorded, sheet.currency), uuid4()
    elif sending.is_unsaved and sheet.has_deleted(sending.key):
        context["was_deleted"], sending.key = True, uuid4()
    elif form.is_valid() and sending.may_write and not unseen:
        sheets.record(sheet, sending.key, form.booking)
        return redirect(next_page, sheet.pk)
    score = Score(sheet)
    context |= {
        "score": score,
        "last": next(score.rows(sheet.entries.order_by("-id")[:1]), None),
        "last_arrival": sheet.last_arrival(),
        "unseen": list(score.rows(unseen)),
        "next_page": next_page,
    }
    return render(request, template, context)


@for_owner
def correct(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    entry = sheet.entries.filter(key=key).first()
    if entry is None:
        return entry_gone(request, sheet, key)
    everyone = sheet.players.in_bulk()
    recorded = entry.booking(everyone)
    sending = Sending(request, recorded)
    form, setting = correction(sending.data, entry, everyone)
    if form.is_valid() and sending.is_unsaved and (sending.may_write or form.booking == recorded):
        if sending.may_write:
            sheets.correct(entry, form.booking)
            messages.success(request, _("The correction is saved."))
        return redirect("marias:deal", sheet.pk, key)
    row = next(Score(sheet).rows([entry]))
    context = {"sheet": sheet, "sending": sending, "row": row, "form": form, "setting": setting}
    return render(request, "marias/correct.html", context)


@for_owner
def delete(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    if request.method != "POST":
        return redirect("marias:deal", sheet.pk, key)
    sheets.delete_entry(sheet, key)
    return entry_gone(request, sheet, key)


@for_owner
def restore(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    """Undo the deletion of an entry."""
    if request.method == "POST":
        sheets.restore_entry(sheet, key)
    row = next(Score(sheet).rows(sheet.entries.filter(key=key)), None)
    if row is None:
        return entry_gone(request, sheet, key)
    words = {"title": row.title, "verdict": row.wording.verdict}
    messages.success(request, _("Back on the sheet: “%(title)s: %(verdict)s”") % words)
    return redirect("marias:score", sheet.pk)
