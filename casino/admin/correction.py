from datetime import timedelta
from typing import Any, cast

from django.contrib.admin.helpers import Fieldset
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.admin.forms import CorrectionForm
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


def correct_gold(request: HttpRequest, pk: int, players: Any) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    if not players.has_correct_permission(request, player):
        raise PermissionDenied
    form = CorrectionForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and (entry := _enter(form, player, cast(Player, request.user))):
        players.message_user(request, _("Entered in the ledger: %(entry)s.") % {"entry": entry})
        return redirect("admin:accounts_player_change", pk)
    asks_again = ["is_meant_again"] if form.has_error("is_meant_again") else []
    context = {
        **players.admin_site.each_context(request),
        "title": _("Correct the gold of %(name)s") % {"name": player},
        "player": player,
        "form": form,
        # Any form will do, though the stubs ask for a ModelForm.
        "fieldset": Fieldset(form, fields=["amount", "reason", *asks_again]),  # type: ignore[arg-type]
    }
    return render(request, "admin/accounts/player/correct_gold.html", context)


def _enter(form: CorrectionForm, player: Player, admin: Player) -> Entry | None:
    """Book the correction, but ask before repeating a recent one: Back brings a new form id."""
    amount, reason, form_id = (form.cleaned_data[key] for key in ("amount", "reason", "form_id"))
    recent = player.entries.filter(made_at__gt=timezone.now() - timedelta(days=1))
    try:
        # The entry names the admin, so the database would lock that row too, out of order.
        with locked(LedgerPurse(player), LedgerPurse(admin)):
            same = recent.filter(kind=Entry.Kind.CORRECTION, amount=amount, reason=reason).last()
            if not same or same.reference.endswith(form_id) or form.cleaned_data["is_meant_again"]:
                return ledger.correct(player, amount, reason=reason, made_by=admin, form_id=form_id)
        doubt = _("This very correction is in the ledger already, from %(time)s.")
        time = date_format(timezone.localtime(same.made_at), "SHORT_DATETIME_FORMAT")
        form.add_error("is_meant_again", doubt % {"time": time})
    except Refusal as refusal:
        form.add_error("amount", str(refusal))
    return None
