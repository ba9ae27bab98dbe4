"""The label and help text of each house rule, in the order and groups of the form."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from marias.bids import BIDS

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Explained(NamedTuple):
    label: "StrOrPromise"
    explanation: "StrOrPromise"
    options: "Mapping[str | int, StrOrPromise] | None" = None  # None for a number


YES_OR_NO: "Mapping[str | int, StrOrPromise]" = {
    True: pgettext_lazy("marias", "yes"),
    False: pgettext_lazy("marias", "no"),
}

PRESET_NAMES = {
    "classic": Explained(
        pgettext_lazy("marias", "Classic"), _("Betl 5, durch 10, two sevens, no cap.")
    ),
    "pub": Explained(
        pgettext_lazy("marias", "Pub"), _("Betl 5, durch 10, a killed seven costs, cap 100.")
    ),
    "csm_voleny": Explained("ČSM volený", _("Tournament: betl 15, durch 30, cap 500.")),
    "csm_licitovany": Explained(
        "ČSM licitovaný", _("Tournament with bidding: two sevens, nothing against, cap 500.")
    ),
}

COMMON = {
    "growth": Explained(
        _("Every ten points over a hundred"),
        _("100, 110 and 120 points pay 1, 2 and 3 rates when adding; 1, 2 and 4 when doubling."),
        {"add": _("add the rate"), "multiply": _("double the price")},
    ),
    "limit": Explained(
        _("Cap on a deal"), _("The most that one opponent pays or gets, in bases. 0 is no cap.")
    ),
    "sitter_pays": Explained(
        _("The fourth player pays too"),
        _("Whoever sits out wins and loses with the defence."),
        YES_OR_NO,
    ),
}

RATES = {
    "game": Explained(BIDS["game"].label, _("More points than the other side.")),
    "seven": Explained(BIDS["seven"].label, _("The last trick with the trump seven, announced.")),
    "quiet_seven": Explained(_("Quiet seven"), _("The same, unannounced.")),
    "hundred": Explained(BIDS["hundred"].label, _("100 points or more, announced.")),
    "quiet_hundred": Explained(_("Quiet hundred"), _("The same, unannounced.")),
    "betl": Explained(BIDS["betl"].label, _("Not a single trick.")),
    "durch": Explained(BIDS["durch"].label, _("Every trick.")),
    "two_sevens": Explained(BIDS["two_sevens"].label, _("The last two tricks, each with a seven.")),
    "red_factor": Explained(
        pgettext_lazy("marias", "Hearts"), _("Hearts as trumps multiply the price by this.")
    ),
}

HUNDREDS = {
    "entry": Explained(
        _("Entering points"),
        _("With totals only, the rules on marriages below do not apply."),
        {"extended": _("cards and marriages"), "simple": _("totals only")},
    ),
    "marriage_mode": Explained(
        _("Marriages in an announced hundred"),
        _("Which of them help to reach 100. A quiet hundred always counts all."),
        {
            "first_then_rest": _("the first; the rest once 100 is reached"),
            "first_only": _("the first only"),
            "all": _("all of them"),
        },
    ),
    "first_marriage": Explained(
        _("The first marriage is"),
        _("It matters when a side has both the 40 and a 20."),
        {"played": _("the one laid down first"), "highest": _("the highest")},
    ),
    "lost_basis": Explained(
        _("A lost hundred is priced by"),
        _("Every ten of these points is one step."),
        {"shortfall": _("the points missing to 100"), "opponents": _("the opponents' points")},
    ),
    "lost_marriages": Explained(
        _("The opponents' marriages raise a loss"),
        _("Their 20s and 40 add steps to a lost hundred."),
        YES_OR_NO,
    ),
    "lost_shift": Explained(
        _("Steps of a lost hundred"),
        _("With one fewer, a hundred lost on 90 costs just its rate."),
        {-1: _("one fewer"), 0: _("as counted"), 1: _("one more")},
    ),
}

DEFENCE = {
    "against_allowed": Explained(
        _("Seven and hundred against"), _("The defence may announce them too."), YES_OR_NO
    ),
    "game_beside_against": Explained(
        _("The game is paid beside a hundred against"),
        _("Otherwise the hundred replaces the game and its fleks."),
        YES_OR_NO,
    ),
    "killed_seven": Explained(
        _("A killed seven costs"),
        _("An unannounced trump seven beaten in the last trick costs its side a quiet seven."),
        YES_OR_NO,
    ),
    "max_fleks": Explained(_("Most fleks on one bet"), _("Each flek doubles its own bet.")),
    "limit_raised": Explained(
        _("Raised cap"), _("Applies when both defenders flekked, in bases. 0 is none.")
    ),
}

TWO_SEVENS = {
    "two_sevens_mode": Explained(
        BIDS["two_sevens"].label,
        _("Whether they are played, and what the declarer's hundred does to them."),
        {
            "off": _("not played"),
            "separate": _("a hundred is paid separately"),
            "multiply": _("a hundred multiplies them"),
        },
    ),
    "two_sevens_quiet": Explained(
        _("Quiet hundreds count"), _("Either side can make one during two sevens."), YES_OR_NO
    ),
    "two_sevens_red": Explained(
        _("Hearts count"), _("Hearts multiply two sevens as they do a game."), YES_OR_NO
    ),
    "factor_hundred": Explained(
        _("Factor of an announced hundred"), _("Used only where a hundred multiplies two sevens.")
    ),
    "factor_quiet": Explained(
        _("Factor of a quiet hundred"), _("Used only where a hundred multiplies two sevens.")
    ),
}

FOLDED = (
    (_("Rates, in bases"), RATES),
    (_("Hundreds and marriages"), HUNDREDS),
    (_("Defence and fleks"), DEFENCE),
    (BIDS["two_sevens"].label, TWO_SEVENS),
)
HOUSE_RULES = COMMON | RATES | HUNDREDS | DEFENCE | TWO_SEVENS
