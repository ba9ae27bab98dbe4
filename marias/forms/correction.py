"""Entering something again, as it should have been."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from marias.models import SEATS, Entry, Kind, Lineup, Player
from marias.settlement import Rules
from marias.turns import Table, in_order_of_play

from .chips import Chip, ChipsForm, Ticks
from .deal import TableDealForm
from .fields import shown
from .terms import base_field
from .transfers import PaymentForm, RenoncForm


class SettingForm(ChipsForm):
    """Who was at the table, and the base. `players` and `terms` are as recorded until valid."""

    def __init__(self, data: Any, entry: Entry, lineup: Lineup, everyone: dict[int, Player]):
        super().__init__(data if data and "base" in data else None, label_suffix="")
        self.everyone, self.seating = everyone, entry.seating
        self.players = in_order_of_play(list(filter(None, lineup)), self.seating)
        self.terms = replace(entry.sheet.terms, base=entry.bill["base"])
        chips = [Chip(player.pk, player.name) for player in everyone.values()]
        self.fields["present"] = Ticks(_("Who was at the table?"), chips, coerce=int)
        self.fields["base"] = base_field(self.terms.currency)
        self.initial = {"present": [p.pk for p in self.players], "base": shown(self.terms.base)}

    def clean_present(self) -> list[Player]:
        present = [p for p in self.everyone.values() if p.pk in self.cleaned_data["present"]]
        if not SEATS - 1 <= len(present) <= SEATS:
            raise ValidationError(_("Choose three or four players."))
        return in_order_of_play(present, self.seating)

    def clean(self) -> None:
        if not self.errors:
            self.players = self.cleaned_data["present"]
            self.terms = replace(self.terms, base=self.cleaned_data["base"])


def correction(
    data: Any, entry: Entry, everyone: dict[int, Player]
) -> tuple[TableDealForm | RenoncForm | PaymentForm, SettingForm | None]:
    """The form that made an entry, starting from its answers, and the form for its setting."""
    booking, bill = entry.booking(everyone), entry.bill
    if entry.kind == Kind.PAYMENT:
        return PaymentForm(data, entry.sheet.terms, list(everyone.values()), booking), None
    lineup = booking.lineup
    setting = SettingForm(data, entry, lineup, everyone)
    setting.full_clean()
    form: TableDealForm | RenoncForm
    if entry.kind == Kind.RENONC:
        form = RenoncForm(data, setting.terms, setting.players, lineup.declarer, -bill["total"])
    else:
        terms = replace(setting.terms, rules=Rules.from_dict(bill["rules"]))
        table = Table(setting.players, lineup.declarer, lineup.sitter)
        form = TableDealForm(data, terms=terms, table=table, deal=bill["deal"])
    if setting.errors:
        form.add_error(None, setting.first_problem)
    return form, setting
