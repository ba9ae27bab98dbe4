"""The views that record, correct, delete and restore a deal, a renonc or a payment."""

from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from marias import sheets
from marias.forms.correction import correction_forms
from marias.forms.deal import TableDealForm
from marias.forms.transfers import USUAL_RENONC, PaymentForm, RenoncForm
from marias.models import Kind, Sheet
from marias.score import Score
from marias.turns import next_table
from marias.wording import in_words

from .access import for_owner
from .score import entry_gone
from .submission import Submission


@for_owner
def deal(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Show the form for the next deal, and record it."""
    table = next_table(sheet)
    submission = Submission(request, sheet.terms, [player.pk for player in table.players])
    form = TableDealForm(submission.data, terms=sheet.terms, table=table)
    return _record(request, sheet, submission, form, "marias/record.html", "marias:sheet")


@for_owner
def renonc(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    seated = sheet.seated()
    submission = Submission(request, sheet.terms, [player.pk for player in seated])
    last = sheet.entries.filter(kind=Kind.RENONC).last()
    bases = -last.bill["total"] if last else USUAL_RENONC
    form = RenoncForm(submission.data, sheet.terms, seated, bases=bases)
    return _record(request, sheet, submission, form, "marias/renonc.html", "marias:sheet")


@for_owner
def payment(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    score = Score(sheet)
    submission = Submission(request, score.balances)
    form = PaymentForm(submission.data, sheet.terms, score.players)
    return _record(request, sheet, submission, form, "marias/payment.html", "marias:score")


def _record(
    request: HttpRequest,
    sheet: Sheet,
    submission: Submission,
    form: TableDealForm | RenoncForm | PaymentForm,
    template: str,
    next_page: str,
) -> HttpResponse:
    """Record the form's entry once, however often it is sent, or show the form again.

    It asks first if the form has been used for another entry, or if the sheet has got entries
    since the form was drawn: one of them may be this deal, entered on another phone.
    """
    context: dict[str, Any] = {"sheet": sheet, "submission": submission, "form": form}
    unseen = []
    if submission.last_arrival is not None:
        later = sheet.entries.filter(arrival__gt=submission.last_arrival)
        unseen = list(later.exclude(key=submission.key).order_by("-id"))
    if submission.is_unsaved and (earlier := sheet.entries.filter(key=submission.key).first()):
        recorded = earlier.booking(sheet.players.in_bulk())
        if form.is_valid() and form.booking == recorded:
            if request.method == "POST":
                messages.info(request, _("The form came twice. It is on the sheet once."))
            return redirect(next_page, sheet.pk)
        context["recorded"], submission.key = in_words(recorded, sheet.currency), uuid4()
    elif submission.is_unsaved and sheet.has_deleted(submission.key):
        context["was_deleted"], submission.key = True, uuid4()
    elif form.is_valid() and submission.may_write and not unseen:
        sheets.record(sheet, submission.key, form.booking)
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
    """Show an entry's form with its answers, and save the correction."""
    entry = sheet.entries.filter(key=key).first()
    if entry is None:
        return entry_gone(request, sheet, key)
    everyone = sheet.players.in_bulk()
    recorded = entry.booking(everyone)
    submission = Submission(request, recorded)
    form, circumstances = correction_forms(submission.data, entry, everyone)
    if (
        form.is_valid()
        and submission.is_unsaved
        and (submission.may_write or form.booking == recorded)
    ):
        if submission.may_write:
            sheets.correct(entry, form.booking)
            messages.success(request, _("The correction is saved."))
        return redirect("marias:deal", sheet.pk, key)
    row = next(Score(sheet).rows([entry]))
    context = {
        "sheet": sheet,
        "submission": submission,
        "row": row,
        "form": form,
        "circumstances": circumstances,
    }
    return render(request, "marias/correct.html", context)


@for_owner
def delete(request: HttpRequest, sheet: Sheet, key: UUID) -> HttpResponse:
    """Delete an entry, and lead to the offer to undo that."""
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
