"""Movements in words, for the server's own log, where moderators look when gold is missed."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.accounts.models import Entry
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.ui.rendering import TITLE

MOVEMENTS: dict[str, str] = {
    Entry.Kind.STAKE: gettext_noop("staked %(gold)s gold"),
    Entry.Kind.PAYOUT: gettext_noop("was paid %(gold)s gold for a win"),
    Entry.Kind.REFUND: gettext_noop("got a stake of %(gold)s gold back"),
    Entry.Kind.FORFEIT: gettext_noop("lost %(gold)s gold to a dragon kill or rebirth"),
}
OCCASIONS = {
    "wuerfelkrieg": gettext_noop("match %(number)s"),
    "duel": gettext_noop("duel %(number)s"),
}


def line(entry: Entry) -> str:
    if entry.kind in MOVEMENTS:
        movement = _(MOVEMENTS[entry.kind])
    elif entry.amount > 0:
        movement = _("was given %(gold)s gold as a correction")
    else:
        movement = _("was charged %(gold)s gold as a correction")
    words = f"{TITLE}: {movement % {'gold': grouped(abs(entry.amount))}}"
    occasion, _colon, number = entry.reference.partition(":")
    if occasion in OCCASIONS:
        return f"{words}, {_(OCCASIONS[occasion]) % {'number': number}}"
    return words
