"""Builds the questions of the deal form that a table's rules need. Each is a row of chips."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from marias.bids import BIDS, FLEK_NAMES
from marias.settlement import Rules
from marias.settlement.deal import CARD_POINTS

from .answers import TWENTIES
from .chips import Chip, Chips, Ticks

MARRIAGES = (Chip("40", 40), *(Chip(twenty, 20) for twenty in TWENTIES))


def questions(rules: Rules) -> dict[str, forms.Field]:
    return _contract(rules) | _points(rules) | _seven(rules) | _fleks(rules)


def _switch(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def _made_or_lost(label: str, initial: str = "") -> Chips:
    chips = [Chip("won", pgettext("marias", "Made")), Chip("lost", pgettext("marias", "Failed"))]
    return Chips(label, chips, initial=initial)


def _contract(rules: Rules) -> dict[str, forms.Field]:
    bids = [
        Chip(key, bid.label)
        for key, bid in BIDS.items()
        if bid.contract != "two_sevens" or rules.two_sevens_mode != "off"
    ]
    fields = {
        "bid": Chips(pgettext("marias", "Contract"), bids, initial="game", required=True),
        "red": _switch(pgettext("marias", "Hearts")),
        "result": _made_or_lost(pgettext("marias", "Result")),
    }
    if rules.against_allowed:
        fields["seven_against"] = _switch(_("Seven against"))
        fields["hundred_against"] = _switch(_("Hundred against"))
    return fields


def _points(rules: Rules) -> dict[str, forms.Field]:
    uncounted = [
        Chip("lost", pgettext("marias", "Lost"), _("no count")),
        Chip("won", pgettext("marias", "Won"), _("no count")),
    ]
    if rules.entry == "simple":
        totals = [Chip(points, points) for points in range(0, 200, 10)]
        return {
            "points": Chips(_("The declarer's points, with marriages"), totals + uncounted),
            "defence_points": Chips(
                _("The defence's points, with marriages"), totals, coerce=int, empty_value=None
            ),
        }
    cards = [Chip(own, own, f": {CARD_POINTS - own}") for own in range(0, CARD_POINTS + 1, 10)]
    fields: dict[str, forms.Field] = {
        "points": Chips(_("Card points, declarer : defence"), cards + uncounted),
        "declarer_marriages": Ticks(_("Declarer's marriages"), MARRIAGES),
        "defence_marriages": Ticks(_("Defence's marriages"), MARRIAGES),
    }
    if rules.first_marriage == "played" and rules.marriage_mode != "all":
        fields["first_marriage"] = Chips(
            _("Which marriage came first?"), [Chip(40, 40), Chip(20, 20)], initial=40
        )
    return fields


def _seven(rules: Rules) -> dict[str, forms.Field]:
    declarer, defence = pgettext("marias", "Declarer"), pgettext("marias", "Defence")
    quiet = [
        Chip("", pgettext("quiet seven", "None")),
        Chip("declarer_won", declarer),
        Chip("defence_won", defence),
    ]
    if rules.killed_seven:
        killed = pgettext("quiet seven", "killed")
        quiet += [
            Chip("declarer_killed", declarer, killed),
            Chip("defence_killed", defence, killed),
        ]
    return {
        "seven_result": _made_or_lost(_("The announced seven"), "won"),
        "uncounted_seven": _made_or_lost(_("The announced seven")),
        "quiet_seven": Chips(_("Quiet seven"), quiet, initial=""),
    }


def _fleks(rules: Rules) -> dict[str, forms.Field]:
    if not rules.max_fleks:
        return {}
    names = [pgettext("flek", "None"), *FLEK_NAMES]
    chips = [
        Chip(count, names[count] if count < len(names) else f"{count}.", f"×{1 << count}")
        for count in range(rules.max_fleks + 1)
    ]
    labels = {
        "game_fleks": _("Fleks on the game"),
        "hundred_fleks": _("Fleks on the hundred"),
        "seven_fleks": _("Fleks on the seven"),
    }
    fields: dict[str, forms.Field] = {
        name: Chips(label, chips, coerce=int, initial=0) for name, label in labels.items()
    }
    if rules.limit_raised:
        fields["both_flekked"] = _switch(_("Both defenders flekked"))
    return fields
