"""The players' pages, which only read."""

from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.records.screens import check, fame, luck, matches, rules
from wuerfelkrieg.ui.menu import Item

ITEMS = {
    "rules": Item(_("O?Rules and odds"), rules.read, is_open_in_match=True),
    "matches": Item(_("M?My matches"), matches.read),
    "luck": Item(_("G?My gold and luck"), luck.read),
    "fame": Item(_("H?Hall of fame"), fame.read),
    "check": Item(_("C?Check the dice"), check.read),
}
