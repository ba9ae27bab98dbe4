"""The views that open and delete a sheet, and change its players and rules."""

from uuid import uuid5

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from marias import sheets
from marias.forms.players import PlayersForm
from marias.forms.terms import TermsForm, changed_rules_in_words
from marias.models import Sheet
from marias.score import Score
from marias.terms import Terms
from wuerfelkrieg.refusal import Refusal

from .access import for_owner, for_players
from .submission import Submission


@for_players
def open_sheet(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    submission = Submission(request)
    players_form = PlayersForm(submission.data)
    terms_form = TermsForm(submission.data, terms=Terms())
    if players_form.is_valid() and terms_form.is_valid() and submission.may_write:
        names, terms = [seat.name for seat in players_form.seats], terms_form.terms
        key = uuid5(submission.key, repr((names, terms)))  # changed answers open another sheet
        return redirect(sheets.open_sheet(request.user, names, terms, key))
    context = {"submission": submission, "players_form": players_form, "terms_form": terms_form}
    return render(request, "marias/open.html", context)


@for_owner
def overview(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    link = sheet.link_key and reverse("marias:shared_score", args=[sheet.link_key])
    context = {
        "sheet": sheet,
        "changed_rules": changed_rules_in_words(sheet.terms),
        "link": link and request.build_absolute_uri(link),
    }
    return render(request, "marias/table.html", context)


@for_owner
def players(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    seats = [sheets.Seat(player.name, player) for player in sheet.seated()]
    submission = Submission(request, seats)
    known, played = list(sheet.players.all()), sheet.all_entries.exists()
    form = PlayersForm(submission.data, known=known, played=played)
    if form.is_valid() and (submission.may_write or form.seats == seats):
        if submission.may_write:
            sheets.seat_players(sheet, form.seats)
        return redirect(sheet)
    context = {"sheet": sheet, "submission": submission, "players_form": form}
    return render(request, "marias/players.html", context)


@for_owner
def rules(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    submission = Submission(request, sheet.terms)
    form = TermsForm(submission.data, terms=sheet.terms)
    if form.is_valid() and (submission.may_write or form.terms == sheet.terms):
        try:
            if submission.may_write:
                sheets.change_terms(sheet, form.terms)
                messages.success(request, _("The new rules apply from the next deal on."))
            return redirect(sheet)
        except Refusal as refusal:
            form.add_error("currency", str(refusal))
    context = {
        "sheet": sheet,
        "submission": submission,
        "terms_form": form,
        "changed_rules": changed_rules_in_words(sheet.terms),
    }
    return render(request, "marias/rules.html", context)


@for_owner
def delete(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    """Show what the sheet holds and ask; delete it if the score is still the one shown."""
    score = Score(sheet)
    submission = Submission(request, score.history)
    if submission.may_write:
        sheets.delete_sheets(Sheet.objects.filter(pk=sheet.pk))
        messages.success(request, _("The sheet is deleted."))
        return redirect("marias:home")
    rows = list(score.rows(sheet.entries.order_by("-id")))
    context = {"sheet": sheet, "submission": submission, "score": score, "rows": rows}
    return render(request, "marias/delete.html", context)
