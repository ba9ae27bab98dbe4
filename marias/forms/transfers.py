"""The forms for a renonc and a payment. After validation, `booking` holds what was entered."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from marias.bills import Charge
from marias.models import SEATS, Booking, Kind, Lineup, Player
from marias.settlement.rules import MAX_RATE
from marias.terms import Terms
from marias.wording import Wording, in_words

from .chips import MAX_AMOUNT, ChipsForm, one_of
from .fields import Money, WholeNumber, as_typed

USUAL_RENONC = 10  # bases


class TransferForm(ChipsForm):
    booking: Booking

    def __init__(self, data: Any, terms: Terms, players: Sequence[Player], payer: Player | None):
        super().__init__(data, label_suffix="")
        self.terms, self.players = terms, players
        self.fields["payer"] = one_of(players, pgettext("marias", "Pays"), payer)

    @property
    def wording(self) -> Wording | None:
        return in_words(self.booking, self.terms.currency) if self.is_valid() else None


class RenoncForm(TransferForm):
    """Records a breach of the rules: the offender pays everyone else, the sitter too."""

    def __init__(
        self,
        data: Any,
        terms: Terms,
        players: Sequence[Player],
        payer: Player | None = None,
        bases: int = USUAL_RENONC,
    ):
        super().__init__(data, terms, players, payer)
        self.fields["bases"] = WholeNumber(
            1,
            MAX_RATE,
            label=_("Bases to each of the others"),
            help_text=_("Often 10. Some tables take 2, 5, 15 or 50."),
            initial=bases,
        )

    def clean(self) -> None:
        if self.errors:
            return
        payer, bases = self.cleaned_data["payer"], self.cleaned_data["bases"]
        lineup = Lineup(payer, *(player for player in self.players if player != payer))
        charge = Charge(base=self.terms.base, total=-bases, sitter_pays=len(self.players) == SEATS)
        self.booking = Booking(Kind.RENONC, lineup, charge)


class PaymentForm(TransferForm):
    """Records money that has changed hands, and so is no longer owed."""

    def __init__(
        self, data: Any, terms: Terms, players: Sequence[Player], paid: Booking | None = None
    ):
        super().__init__(data, terms, players, paid.lineup.declarer if paid else None)
        payee = paid.lineup.first_defender if paid else None
        self.fields["payee"] = one_of(players, pgettext("marias", "Gets"), payee)
        self.fields["amount"] = Money(
            MAX_AMOUNT,
            terms.currency,
            label=_("Amount in %(currency)s") % {"currency": terms.currency},
            initial=as_typed(paid.bill["total"]) if paid else None,
        )

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if data["payer"] == data["payee"]:
            self.add_error("payee", _("A payment needs two different people."))
            return
        charge = Charge(base=1, total=data["amount"], sitter_pays=False)
        self.booking = Booking(Kind.PAYMENT, Lineup(data["payer"], data["payee"]), charge)
