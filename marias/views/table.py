"""Opening a sheet, and changing who plays and by what rules."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from marias import sheets
from marias.forms.players import PlayersForm
from marias.forms.terms import TermsForm, changed_rules_in_words
from marias.models import Sheet
from marias.terms import Terms
from wuerfelkrieg.refusal import Refusal

from .access import for_owner


@login_required
def open_sheet(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    players_form = PlayersForm(request.POST or None)
    terms_form = TermsForm(request.POST or None, terms=Terms())
    if players_form.is_valid() and terms_form.is_valid():
        names = [seat.name for seat in players_form.seats]
        return redirect(sheets.open_sheet(request.user, names, terms_form.terms))
    context = {"players_form": players_form, "terms_form": terms_form}
    return render(request, "marias/open.html", context)


@for_owner
def overview(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    link = sheet.link_key and reverse("marias:shared_score", args=[sheet.link_key])
    context = {
        "sheet": sheet,
        "seated": sheet.players.exclude(seat=None).order_by("seat"),
        "changed_rules": changed_rules_in_words(sheet.terms),
        "link": link and request.build_absolute_uri(link),
    }
    return render(request, "marias/table.html", context)


@for_owner
def players(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    known, played = list(sheet.players.all()), sheet.entries.exists()
    form = PlayersForm(request.POST or None, known=known, played=played)
    if form.is_valid():
        sheets.seat_players(sheet, form.seats)
        return redirect(sheet)
    return render(request, "marias/players.html", {"sheet": sheet, "players_form": form})


@for_owner
def rules(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    form = TermsForm(request.POST or None, terms=sheet.terms)
    if form.is_valid():
        try:
            sheets.change_terms(sheet, form.terms)
        except Refusal as refusal:
            form.add_error("currency", str(refusal))
        else:
            messages.success(request, _("The new rules apply from the next deal on."))
            return redirect(sheet)
    return render(request, "marias/rules.html", {"sheet": sheet, "terms_form": form})


@require_POST
@for_owner
def delete(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    sheets.delete_sheets(Sheet.objects.filter(pk=sheet.pk))
    messages.success(request, _("The sheet is deleted."))
    return redirect("marias:home")
