"""The forms for entering one deal, on a sheet or in the calculator."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from marias import bills
from marias.models import SEATS, Booking, Kind, Lineup
from marias.settlement import Refused
from marias.terms import Terms
from marias.turns import Table
from marias.wording import DealWording

from .answers import from_deal, seven_question, to_deal
from .chips import MAX_AMOUNT, Chip, Chips, ChipsForm, one_of
from .questions import questions


class DealForm(ChipsForm):
    """Asks how a deal went. After validation, `bill` holds the settled deal."""

    bill: bills.Bill

    def __init__(self, data: Any = None, *, terms: Terms, deal: dict[str, Any] | None = None):
        super().__init__(data, initial=from_deal(deal) if deal else None)
        self.terms = terms
        self.fields.update(questions(terms.rules))

    @property
    def wording(self) -> DealWording | None:
        return DealWording(self.bill, self.terms.currency) if self.is_valid() else None

    def clean(self) -> None:
        if self.errors:
            return
        deal = to_deal(self.terms.rules, self.cleaned_data)
        if deal.get("seven") and not self.cleaned_data[seven_question(deal)]:
            self.ask(seven_question(deal), _("Choose whether the seven was made."))
            return
        try:
            self.bill = bills.draw_up(self.terms.rules, self.terms.base, deal)
        except Refused as refusal:
            self._explain(refusal, deal)
        else:
            if abs(bills.from_each_opponent(self.bill)) > MAX_AMOUNT:
                message = _("This deal would cost over a trillion. Check the fleks, or set a cap.")
                self.add_error(None, message)

    def _explain(self, refusal: Refused, deal: dict[str, Any]) -> None:
        """Show a refusal as an error at the question that caused it. Chips allow no other kinds."""
        match refusal.code:
            case "missing_result" if deal["contract"] != "game" and deal["won"] is None:
                self.ask("result", _("Choose whether the contract was made."))
            case "missing_result" if deal["hundred"]:
                self.ask("points", _("Choose the points: a hundred is priced by them."))
            case "missing_result":
                self.ask("points", _("Choose the declarer's points."))
            case "bad_value" if deal["totals"]["declarer"] is None:
                self.ask("points", _("Choose the declarer's points."))
            case "bad_value":
                self.ask("defence_points", _("Choose the defence's points too."))
            case "marriages" if all(40 in laid for laid in deal["marriages"].values()):
                message = _("There is only one trump marriage, so only one side can have the 40.")
                self.add_error("defence_marriages", message)
            case "marriages":
                message = _("There are only three marriages of 20, one in each plain suit.")
                self.add_error("defence_marriages", message)
            case "totals":
                message = _("The two totals must add up to 90, plus 20 or 40 for each marriage.")
                self.add_error("defence_points", message)
            case "last_trick":
                message = _("The side that took the last trick has at least its 10 points.")
                self.add_error("points", message)
            case _:
                raise refusal


class CalculatorDealForm(DealForm):
    """A deal without named players. It asks how many play only if that changes the bill."""

    def __init__(self, data: Any = None, *, terms: Terms):
        super().__init__(data, terms=terms)
        if terms.rules.sitter_pays:
            chips = [Chip(3, 3), Chip(4, 4)]
            self.fields["players"] = Chips(
                _("Players at the table"), chips, coerce=int, initial=3, empty_value=3
            )

    def clean(self) -> None:
        self.terms = self.terms.for_players(self.cleaned_data.get("players", 3))
        super().clean()


class TableDealForm(DealForm):
    """A deal among named players. After validation, `booking` holds it with their roles."""

    booking: Booking

    def __init__(
        self, data: Any = None, *, terms: Terms, table: Table, deal: dict[str, Any] | None = None
    ):
        super().__init__(data, terms=terms.for_players(len(table.players)), deal=deal)
        self.table = table
        label = pgettext("marias", "Declarer")
        self.fields["declarer"] = one_of(table.players, label, table.declarer)
        if len(table.players) == SEATS:
            label = pgettext("marias", "Sits out")
            self.fields["sitter"] = one_of(table.players, label, table.sitter)

    @property
    def wording(self) -> DealWording | None:
        if not self.is_valid():
            return None
        return DealWording(self.bill, self.terms.currency, self.booking.lineup)

    def clean(self) -> None:
        super().clean()
        declarer, sitter = self.cleaned_data.get("declarer"), self.cleaned_data.get("sitter")
        if declarer and declarer == sitter:
            message = _("%(name)s cannot both play and sit out.") % {"name": declarer.name}
            self.add_error("sitter", message)
        if declarer and not self.errors:
            first, second = (p for p in self.table.players if p not in (declarer, sitter))
            self.booking = Booking(Kind.DEAL, Lineup(declarer, first, second, sitter), self.bill)
