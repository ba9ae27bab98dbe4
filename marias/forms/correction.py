"""The forms that correct a recorded entry."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from marias.models import SEATS, Entry, Kind, Lineup, Player
from marias.settlement import Rules
from marias.turns import Table, in_order_of_play

from .chips import Chip, ChipsForm, Ticks
from .deal import TableDealForm
from .fields import as_typed
from .terms import base_field
from .transfers import PaymentForm, RenoncForm


class CircumstancesForm(ChipsForm):
    """Corrects who was at the table, and the base.

    `players` and `terms` hold the recorded values until the form is found valid.
    """

    def __init__(self, data: Any, entry: Entry, lineup: Lineup, everyone: dict[int, Player]):
        super().__init__(data if data and "base" in data else None, label_suffix="")
        self.everyone, self.seating = everyone, entry.seating
        self.players = in_order_of_play(list(filter(None, lineup)), self.seating)
        self.terms = replace(entry.sheet.terms, base=entry.bill["base"])
        chips = [Chip(player.pk, player.name) for player in everyone.values()]
        self.fields["present"] = Ticks(_("Who was at the table?"), chips, coerce=int)
        self.fields["base"] = base_field(self.terms.currency)
        self.initial = {"present": [p.pk for p in self.players], "base": as_typed(self.terms.base)}

    def clean_present(self) -> list[Player]:
        present = [p for p in self.everyone.values() if p.pk in self.cleaned_data["present"]]
        if not SEATS - 1 <= len(present) <= SEATS:
            raise ValidationError(_("Choose three or four players."))
        return in_order_of_play(present, self.seating)

    def clean(self) -> None:
        if not self.errors:
            self.players = self.cleaned_data["present"]
            self.terms = replace(self.terms, base=self.cleaned_data["base"])


def correction_forms(
    data: Any, entry: Entry, everyone: dict[int, Player]
) -> tuple[TableDealForm | RenoncForm | PaymentForm, CircumstancesForm | None]:
    """Return the entry's own form, filled in, and the form for its players and base, if any."""
    booking, bill = entry.booking(everyone), entry.bill
    if entry.kind == Kind.PAYMENT:
        return PaymentForm(data, entry.sheet.terms, list(everyone.values()), booking), None
    lineup = booking.lineup
    circumstances = CircumstancesForm(data, entry, lineup, everyone)
    circumstances.full_clean()
    form: TableDealForm | RenoncForm
    if entry.kind == Kind.RENONC:
        form = RenoncForm(
            data, circumstances.terms, circumstances.players, lineup.declarer, -bill["total"]
        )
    else:
        terms = replace(circumstances.terms, rules=Rules.from_dict(bill["rules"]))
        table = Table(circumstances.players, lineup.declarer, lineup.sitter)
        form = TableDealForm(data, terms=terms, table=table, deal=bill["deal"])
    if circumstances.errors:
        form.add_error(None, circumstances.first_problem)
    return form, circumstances
