"""The players' pages beside the table. They only read."""

from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.records.screens import check, fame, luck, matches, rules
from wuerfelkrieg.ui.menu import Item

ITEMS = {
    "rules": Item(_("O?Rules and odds"), rules.rules_and_odds, is_open_in_match=True),
    "matches": Item(_("M?My matches"), matches.my_matches),
    "luck": Item(_("G?My gold and luck"), luck.gold_and_luck),
    "fame": Item(_("H?Hall of fame"), fame.hall_of_fame),
    "check": Item(_("C?Check the dice"), check.check_dice),
}
