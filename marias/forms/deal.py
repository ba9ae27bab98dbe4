"""Entering one deal."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from marias import bills
from marias.models import Lineup
from marias.settlement import Refused
from marias.terms import Terms
from marias.turns import Table
from marias.wording import Wording

from .answers import from_deal, to_deal
from .questions import Chip, Chips, questions

UNANSWERED = "unanswered"
MAX_AMOUNT = 10**14  # hundredths: well within 64 bits, and within the digits a spreadsheet keeps


class DealForm(forms.Form):
    """After validation, `bill` holds the settled deal."""

    bill: bills.Bill

    def __init__(self, data: Any = None, *, terms: Terms, deal: dict[str, Any] | None = None):
        super().__init__(data, initial=from_deal(deal) if deal else None)
        self.terms = terms
        self.fields.update(questions(terms.rules))

    @property
    def wording(self) -> Wording | None:
        return Wording(self.bill, self.terms.currency) if self.is_valid() else None

    @property
    def first_problem(self) -> str:
        return next((str(errors[0]) for errors in self.errors.values()), "")

    @property
    def is_impossible(self) -> bool:
        """False while answers are merely missing."""
        errors = self.errors.as_data().values()
        return any(error.code != UNANSWERED for field in errors for error in field)

    @property
    def shows_errors(self) -> bool:
        """Someone who is still tapping is not told off for what comes next."""
        return self.is_impossible or "draft" not in self.data

    def clean(self) -> None:
        if self.errors:
            return
        deal = to_deal(self.terms.rules, self.cleaned_data)
        try:
            self.bill = bills.draw_up(self.terms.rules, self.terms.base, deal)
        except Refused as refusal:
            self._explain(refusal, deal)
        else:
            if abs(bills.from_each_opponent(self.bill)) > MAX_AMOUNT:
                message = _("This deal would cost over a trillion. Check the fleks, or set a cap.")
                self.add_error(None, message)

    def _explain(self, refusal: Refused, deal: dict[str, Any]) -> None:
        """Put a refusal at the question that caused it. The chips rule out the other kinds."""
        match refusal.code:
            case "missing_result" if deal["contract"] != "game" and deal["won"] is None:
                self._ask("result", _("Choose whether the contract was made."))
            case "missing_result" if deal["hundred"]:
                self._ask("points", _("Choose the points: a hundred is priced by them."))
            case "missing_result":
                self._ask("points", _("Choose the declarer's points."))
            case "bad_value" if deal["totals"]["declarer"] is None:
                self._ask("points", _("Choose the declarer's points."))
            case "bad_value":
                self._ask("defence_points", _("Choose the defence's points too."))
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

    def _ask(self, field: str, message: str) -> None:
        self.add_error(field, forms.ValidationError(message, code=UNANSWERED))


class CalculatorDealForm(DealForm):
    """A deal among nobody in particular. It asks how many play only where that changes the bill."""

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
    """A deal among named players. After validation, `lineup` holds their roles."""

    lineup: Lineup

    def __init__(
        self, data: Any = None, *, terms: Terms, table: Table, deal: dict[str, Any] | None = None
    ):
        super().__init__(data, terms=terms.for_players(len(table.players)), deal=deal)
        self.players = {player.pk: player for player in table.players}
        chips = [Chip(player.pk, player.name) for player in table.players]
        roles = [
            ("declarer", pgettext("marias", "Declarer"), table.declarer),
            ("sitter", pgettext("marias", "Sits out"), table.sitter),
        ]
        for name, label, proposed in roles:
            if proposed:
                self.fields[name] = Chips(
                    label, chips, coerce=int, initial=proposed.pk, required=True
                )

    @property
    def wording(self) -> Wording | None:
        return Wording(self.bill, self.terms.currency, self.lineup) if self.is_valid() else None

    def clean(self) -> None:
        super().clean()
        if self.has_error("declarer") or self.has_error("sitter"):
            return
        declarer = self.players[self.cleaned_data["declarer"]]
        sitter = self.players.get(self.cleaned_data.get("sitter", 0))
        if declarer == sitter:
            message = _("%(name)s cannot both play and sit out.") % {"name": declarer.name}
            self.add_error("sitter", message)
            return
        first, second = (p for p in self.players.values() if p not in (declarer, sitter))
        self.lineup = Lineup(declarer, first, second, sitter)
