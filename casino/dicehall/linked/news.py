"""Big wins, for the linked server's own news. They travel with their gold."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from casino.accounts.models import Entry
from casino.bridge.calls import Call
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match
from wuerfelkrieg.models.match import REFERENCE_PREFIX


def big_wins(call: Call, delivered: Iterable[Entry]) -> list[str]:
    matches = [
        Match.objects.fetch(pk=int(entry.reference.removeprefix(REFERENCE_PREFIX)))
        for entry in delivered
        if entry.kind == Entry.Kind.PAYOUT and entry.reference.startswith(REFERENCE_PREFIX)
    ]
    return [
        _line(call.name or call.login, match.winnings)
        for match in matches
        if match and match.current_table.is_big_win(match.winnings)
    ]


def _line(name: str, winnings: int) -> str:
    """The name keeps the server's own colours; ours are among those that all editions share."""
    coloured = {"name": f"`&{name}`0`2", "gold": f"`^{grouped(winnings)}`2"}
    return _("%(name)s has won %(gold)s gold at Würfelkrieg!") % coloured + "`0"
