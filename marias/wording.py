"""Puts a stored bill into words. It reads only the bill, and never settles the deal again."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext
from django.utils.translation import gettext as _

from . import money
from .bids import BIDS, FLEK_NAMES, bid_of
from .bills import Bill, BillHundred, BillPart, Charge, from_each_opponent
from .models import Booking, Kind, Lineup

# By the part's name, its side and whether it was made. Whole phrases, as Czech inflects them.
HEADINGS = {
    ("game", "declarer", True): gettext_lazy("Game won"),
    ("game", "declarer", False): gettext_lazy("Game lost"),
    ("betl", "declarer", True): gettext_lazy("Betl made"),
    ("betl", "declarer", False): gettext_lazy("Betl lost"),
    ("durch", "declarer", True): gettext_lazy("Durch made"),
    ("durch", "declarer", False): gettext_lazy("Durch lost"),
    ("two_sevens", "declarer", True): gettext_lazy("Two sevens made"),
    ("two_sevens", "declarer", False): gettext_lazy("Two sevens lost"),
    ("hundred", "declarer", True): gettext_lazy("Hundred made"),
    ("hundred", "declarer", False): gettext_lazy("Hundred lost"),
    ("hundred", "defence", True): gettext_lazy("Hundred against made"),
    ("hundred", "defence", False): gettext_lazy("Hundred against lost"),
    ("quiet_hundred", "declarer", True): gettext_lazy("Quiet hundred"),
    ("quiet_hundred", "defence", True): gettext_lazy("Quiet hundred of the defence"),
    ("seven", "declarer", True): gettext_lazy("Seven made"),
    ("seven", "declarer", False): gettext_lazy("Seven lost"),
    ("seven", "defence", True): gettext_lazy("Seven against made"),
    ("seven", "defence", False): gettext_lazy("Seven against lost"),
    ("quiet_seven", "declarer", True): gettext_lazy("Quiet seven"),
    ("quiet_seven", "defence", True): gettext_lazy("Quiet seven of the defence"),
    ("killed_seven", "declarer", False): gettext_lazy("The declarer's seven killed"),
    ("killed_seven", "defence", False): gettext_lazy("The defence's seven killed"),
}
# The bets that a title names beside the declarer's bid, by the part's name and its side.
BETS_BESIDE_THE_BID = {
    ("hundred", "defence"): gettext_lazy("Hundred against"),
    ("seven", "defence"): gettext_lazy("Seven against"),
} | {
    (name, side): heading
    for (name, side, _made), heading in HEADINGS.items()
    if name in ("quiet_hundred", "quiet_seven", "killed_seven")
}


class Line(NamedTuple):
    text: str
    figure: str = ""


class Section(NamedTuple):
    heading: Line
    lines: list[Line]


@dataclass
class Wording(ABC):
    """The texts that describe an entry.

    Signed amounts are the declarer's, against one opponent. The calculator passes no lineup.
    """

    bill: Charge
    currency: str
    lineup: Lineup | None = None

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    def contract(self) -> str:
        """What was played, for the CSV."""
        return self.title

    @property
    def outcome(self) -> str:
        return self.verdict

    @property
    def preview(self) -> str:
        """The verdict as a form shows it, before the entry is recorded."""
        return self.verdict

    @property
    def verdict(self) -> str:
        """Who pays whom. Names stay in the nominative, since Czech would have to decline them."""
        each = from_each_opponent(self.bill)
        if not each:
            return _("It comes out even: nobody pays.")
        opponents = 3 if self.bill["sitter_pays"] else 2
        if self.lineup:
            declarer, *others = (player.name for player in self.lineup if player)
        else:
            declarer, others = _("The declarer"), []
        words = {
            "declarer": declarer,
            "opponents": _listed(others[:opponents]) if others else _unnamed(opponents),
            "each": self._money(self.bill["total"]),
            "sum": self._money(self.bill["total"] * opponents),
        }
        if each > 0:
            return _("%(declarer)s gets %(sum)s. %(opponents)s pay %(each)s each.") % words
        return _("%(declarer)s pays %(sum)s. %(opponents)s get %(each)s each.") % words

    def _money(self, units: int) -> str:
        return money.show(abs(units) * self.bill["base"], get_language(), self.currency)


class RenoncWording(Wording):
    @property
    def title(self) -> str:
        return f"Renonc ({-self.bill['total']} × {self._money(1)})"


class PaymentWording(Wording):
    lineup: Lineup

    @property
    def title(self) -> str:
        return pgettext("marias", "Payment")

    @property
    def preview(self) -> str:
        return _("To record: %(payer)s → %(payee)s, %(amount)s.") % self._words

    @property
    def verdict(self) -> str:
        return _("Paid: %(payer)s → %(payee)s, %(amount)s.") % self._words

    @property
    def _words(self) -> dict[str, str]:
        return {
            "payer": self.lineup.declarer.name,
            "payee": self.lineup.first_defender.name,
            "amount": self._money(self.bill["total"]),
        }


class DealWording(Wording):
    bill: Bill

    @property
    def title(self) -> str:
        """The declarer's bid and each other bet that was paid: "Seven + Quiet hundred ♥"."""
        bid, parts = bid_of(self.bill["deal"]), self.bill["parts"]
        is_replaced = bid == "game" and all(part["name"] != "game" for part in parts)
        names = [] if is_replaced else [BIDS[bid].label]
        for part in parts:
            bet = part["name"], part["side"]
            if bet[0] == "two_sevens" and part["hundred"] and not BIDS[bid].hundred:
                bet = "quiet_hundred", "declarer"  # it multiplied the sevens, so it has no part
            if bet in BETS_BESIDE_THE_BID:
                names.append(BETS_BESIDE_THE_BID[bet])
        return self._with_hearts(" + ".join(map(str, names)))

    @property
    def contract(self) -> str:
        return self._with_hearts(str(BIDS[bid_of(self.bill["deal"])].label))

    def _with_hearts(self, name: str) -> str:
        return f"{name} ♥" if self.bill["deal"].get("red") else name

    @property
    def outcome(self) -> str:
        return ", ".join(map(_heading, self.bill["parts"]))

    @cached_property
    def sections(self) -> list[Section]:
        return [
            Section(Line(_heading(part), self._signed(part["amount"])), list(self._lines(part)))
            for part in self.bill["parts"]
        ]

    @property
    def closing(self) -> Iterator[Line]:
        """The bill's last lines, which lead from its parts to its total: hearts and the cap."""
        bill = self.bill
        capped = bill["total"] != bill["uncapped"]
        if self.fleks_lapse:
            yield Line(_("The fleks on the game do not count: the hundred against replaces it"))
        if len(bill["parts"]) > 1 and (bill["red"] > 1 or capped):
            yield Line(_("Together"), self._signed(sum(p["amount"] for p in bill["parts"])))
        if bill["red"] > 1:
            yield Line(_("Hearts are trumps"), _times(bill["red"]))
        elif bill["deal"].get("red"):
            yield Line(_("Hearts change nothing under these rules"))
        if capped:
            raised = abs(bill["total"]) != bill["rules"]["limit"]
            text = (
                _("The raised cap instead of %(amount)s, as both defenders flekked")
                if raised
                else _("The cap instead of %(amount)s")
            )
            yield Line(text % {"amount": self._money(bill["uncapped"])}, self.total)

    @property
    def fleks_lapse(self) -> bool:
        """Whether the game was flekked in vain, because a hundred against replaced it."""
        deal = self.bill["deal"]
        is_replaced = deal.get("hundred") and not self.bill["rules"]["game_beside_against"]
        return bool(
            deal["contract"] == "game" and is_replaced and deal.get("fleks", {}).get("game")
        )

    @property
    def total(self) -> str:
        return self._signed(self.bill["total"])

    def _lines(self, part: BillPart) -> Iterator[Line]:
        if part["name"] == "game":
            points = self.bill["points"]
            yield Line(
                _("%(declarer)s points to %(defence)s") % points if points else _("Not counted out")
            )
        rate = _("Rate: %(rate)s × %(base)s") % {"rate": part["rate"], "base": self._money(1)}
        yield Line(rate, self._money(part["rate"]))
        if hundred := part["hundred"]:
            if part["name"] == "two_sevens":
                yield Line(_("The hundred multiplies the two sevens"), _times(part["factor"]))
            yield from self._hundred(part, hundred)
        if fleks := part["fleks"]:
            yield Line(_fleks(fleks), _times(1 << fleks))

    def _hundred(self, part: BillPart, hundred: BillHundred) -> Iterator[Line]:
        rules, points = self.bill["rules"], self.bill["points"] or {}
        figures = {
            "counted": hundred["counted"],
            "gap": abs(hundred["counted"] - 100),
            "all": points[part["side"]],
            "marriages": hundred["opposing_marriages"],
            "theirs": hundred["steps"] * 10 - hundred["opposing_marriages"],
        }
        if figures["all"] != figures["counted"]:
            yield Line(_("Of %(all)s points, %(counted)s count: one marriage only") % figures)
        if not figures["gap"]:
            yield Line(_("Exactly 100 points"))
            return
        if hundred["made"]:
            yield Line(_("%(counted)s points, %(gap)s over a hundred") % figures)
        elif rules["lost_basis"] == "shortfall":
            yield Line(_("%(counted)s points, %(gap)s short of a hundred") % figures)
        else:
            yield Line(_("Only %(counted)s points; the opponents took %(theirs)s") % figures)
        if figures["marriages"]:
            yield Line(_("The opponents' marriages add %(marriages)s") % figures)
        if hundred["made"] and not part["made"]:
            yield Line(_("The sevens failed, so the steps do not count"))
        elif (shift := 0 if hundred["made"] else rules["lost_shift"]) > 0 or hundred["steps"]:
            yield Line(_steps(hundred["steps"], shift, rules["growth"]), _times(part["growth"]))

    def _signed(self, units: int) -> str:
        return money.show(units * self.bill["base"], get_language(), self.currency, signed=True)


WORDINGS: dict[str, Callable[[Charge, str, Lineup], Wording]] = {
    Kind.DEAL: DealWording,
    Kind.RENONC: RenoncWording,
    Kind.PAYMENT: PaymentWording,
}


def in_words(booking: Booking, currency: str) -> Wording:
    """Return the `Wording` for a booking of any kind."""
    return WORDINGS[booking.kind](booking.bill, currency, booking.lineup)


def _heading(part: BillPart) -> str:
    if part["name"] == "two_sevens" and part["hundred"]:
        if part["made"]:
            return _("Two sevens with a hundred made")
        return _("Two sevens with a hundred lost")
    return str(HEADINGS[part["name"], part["side"], part["made"]])


def _steps(steps: int, shift: int, growth: str) -> str:
    phrases = [
        ngettext("%(count)s step of ten", "%(count)s steps of ten", steps) % {"count": steps}
    ]
    if shift:
        phrases.append(_("one more by the rules") if shift > 0 else _("one fewer by the rules"))
    if steps + shift:
        phrases.append(_("each adds the rate") if growth == "add" else _("each doubles the price"))
    return ", ".join(phrases)


def _fleks(count: int) -> str:
    if count == 1:
        return FLEK_NAMES[0]
    counted = ngettext("%(count)s flek", "%(count)s fleks", count) % {"count": count}
    return f"{FLEK_NAMES[count - 1]} ({counted})" if count <= len(FLEK_NAMES) else counted


def _times(factor: int) -> str:
    return f"×{money.NO_BREAK_SPACE}{factor}"


def _listed(names: list[str]) -> str:
    return _("%(names)s and %(last)s") % {"names": ", ".join(names[:-1]), "last": names[-1]}


def _unnamed(opponents: int) -> str:
    return _("The two defenders") if opponents == 2 else _("The other three")
