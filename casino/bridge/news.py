"""Writes big wins for a linked server's news. Each is sent in the same reply as its gold."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.accounts.models import Entry
from casino.bridge.models import Identity
from casino.bridge.movements import Movement
from casino.bridge.purse import LinkedPurse
from wuerfelkrieg.formats import days
from wuerfelkrieg.formats.colours import with_reset
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match

WORDINGS = [
    gettext_noop("%(name)s has won %(gold)s gold at Würfelkrieg!"),
    gettext_noop("The Würfelkrieg dice were kind to %(name)s: %(gold)s gold!"),
    gettext_noop("%(name)s leaves the Würfelkrieg table %(gold)s gold richer."),
    gettext_noop("Cheers at the Würfelkrieg table: %(name)s rakes in %(gold)s gold."),
    gettext_noop("A bad day for the house: %(name)s takes %(gold)s gold at Würfelkrieg."),
    gettext_noop("People whisper that %(name)s has made %(gold)s gold at Würfelkrieg."),
    gettext_noop("Three dice, a steady hand, %(gold)s gold: %(name)s wins at Würfelkrieg."),
]


def big_win(purse: LinkedPurse, moved: Iterable[Movement]) -> list[str]:
    """Return one news line at most, and none if the player has been in the news today."""
    for entry, match in moved:
        if entry.kind != Entry.Kind.PAYOUT or not match or match.duel_id:
            continue
        if match.current_table.is_big_win(match.winnings):
            # The day's item comes again if its reply was lost.
            today = days.today()
            untold = ~Q(news_on=today) | Q(news_entry=entry.number)
            player = Identity.objects.filter(untold, pk=purse.identity.pk)
            if player.update(news_on=today, news_entry=entry.number):
                return [_line(purse.call.name or purse.call.login, match)]
    return []


def _line(name: str, match: Match) -> str:
    """Word the win. The name keeps its colours, and ours are among those of every edition."""
    coloured = {"name": f"`&{with_reset(name)}`2", "gold": f"`^{grouped(match.winnings)}`2"}
    return f"`2{_(WORDINGS[match.pk % len(WORDINGS)]) % coloured}`0"
