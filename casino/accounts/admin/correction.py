from typing import cast

from django.contrib import admin
from django.contrib.admin.helpers import Fieldset
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.admin.forms import CorrectionForm
from casino.accounts.models import Player
from wuerfelkrieg.refusal import Refusal


def correct_gold(request: HttpRequest, pk: int, players: admin.ModelAdmin) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    if not players.has_change_permission(request, player):
        raise PermissionDenied
    form = CorrectionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            entry = ledger.correct(player, made_by=cast(Player, request.user), **form.cleaned_data)
        except Refusal as refusal:
            form.add_error("amount", str(refusal))
        else:
            players.message_user(request, _("Entered in the ledger: %(entry)s.") % {"entry": entry})
            return redirect("admin:accounts_player_change", pk)
    context = {
        **players.admin_site.each_context(request),
        "title": _("Correct the gold of %(name)s") % {"name": player},
        "player": player,
        "form": form,
        # Any form will do, though the stubs ask for a ModelForm.
        "fieldset": Fieldset(form, fields=["amount", "reason"]),  # type: ignore[arg-type]
    }
    return render(request, "admin/accounts/player/correct_gold.html", context)
