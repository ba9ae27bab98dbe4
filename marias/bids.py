"""The bids as they are called at the table: "stosedm" is a game, a hundred and a seven."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Bid(NamedTuple):
    label: "StrOrPromise"
    contract: str
    hundred: bool = False
    seven: bool = False


BIDS = {
    "game": Bid(pgettext_lazy("marias", "Game"), "game"),
    "seven": Bid(pgettext_lazy("marias", "Seven"), "game", seven=True),
    "hundred": Bid(pgettext_lazy("marias", "Hundred"), "game", hundred=True),
    "hundred_seven": Bid(
        pgettext_lazy("marias", "Hundred & seven"), "game", hundred=True, seven=True
    ),
    "betl": Bid("Betl", "betl"),
    "durch": Bid("Durch", "durch"),
    "two_sevens": Bid(pgettext_lazy("marias", "Two sevens"), "two_sevens"),
    "two_sevens_hundred": Bid(
        pgettext_lazy("marias", "Two sevens & 100"), "two_sevens", hundred=True
    ),
}

FLEK_NAMES = ("Flek", "Re", "Tutti", "Boty", "Kalhoty", "Kajzr")


def bid_of(deal: Mapping[str, Any]) -> str:
    """Return the key in `BIDS` of what the declarer announced in this deal."""
    called = (deal["contract"], deal.get("hundred") == "declarer", deal.get("seven") == "declarer")
    return next(
        key for key, bid in BIDS.items() if (bid.contract, bid.hundred, bid.seven) == called
    )
