"""A linked player's purse: the gold that one call reports, plus what the ledger says is due.

The call's gold and cursor come from one account row, and what is due follows from that cursor and
the ledger alone. So whichever reply the server saves, and however often, its row is right.
"""

import math
from datetime import datetime
from functools import cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.accounts.models import Entry
from casino.bridge.calls import Call
from casino.bridge.cursors import Cursor
from casino.bridge.models import Identity
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import rules
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal

# Some editions keep gold in a signed 32-bit column, and old PHP counts no further.
MAX_GOLD = 2**31 - 1
# The uploaded file logs no more lines for one click.
MOST_LINES = 25


class Due(NamedTuple):
    """What the house owes an account, split into what a reply can pay now and what it cannot."""

    paid: int
    # The cursor to store with that gold. It holds the remainder.
    cursor: Cursor
    # Whether the daily limit holds the remainder back. If not, the purse does.
    is_day_full: bool
    # The last of the entries after the account's cursor.
    entries: list[Entry]

    @property
    def remainder(self) -> int:
        return self.cursor.remainder

    @property
    def in_all(self) -> int:
        return self.paid + self.remainder


class LinkedPurse(LedgerPurse):
    def __init__(self, call: Call, identity: Identity, cursor: Cursor) -> None:
        super().__init__(identity.player)
        self.call, self.identity, self.cursor = call, identity, cursor
        self._due_up_to = cache(self._work_out_due)

    @property
    def due(self) -> Due:
        return self._due_up_to(self.player.last_entry)

    @property
    def gold(self) -> int:
        return self.call.gold + self.due.in_all

    def has_arrived(self, receipt: int | None) -> bool:
        return self.cursor.number >= (receipt or 0) and self.cursor.remainder >= 0

    def check_win(self, winnings: int) -> None:
        if self.gold + winnings > MAX_GOLD:
            raise Refusal(
                _("Your purse could not hold the win: more than %(most)s gold do not fit in.")
                % {"most": grouped(MAX_GOLD)}
            )

    def why_out_of_reach(self, table: Table, stake: int) -> str:
        level, cap = self.call.level, self.placement(table).gold_a_level
        if level is not None and cap and stake > level * cap:
            return _("Only from level %(level)d.") % {"level": math.ceil(stake / cap)}
        if (limit := self.call.gold_a_day) is None:
            return ""
        today = self.call.gold_today + self.due.in_all
        to_lose, to_win = limit + today, limit - today
        if min(to_lose, to_win) <= 0:
            return self.limit_reached
        if stake > to_lose:
            return _("Daily limit: you may lose only %(gold)s more.") % {"gold": grouped(to_lose)}
        if rules.payout(stake, table.payout_percent) - stake > to_win:
            return _("Daily limit: you may win only %(gold)s more.") % {"gold": grouped(to_win)}
        return ""

    @property
    def limit_reached(self) -> str:
        message = _("Daily limit reached: %(limit)s gold a real day.")
        return message % {"limit": grouped(self.call.gold_a_day or 0)}

    def day_began(self, table: Table) -> datetime:
        age = self.call.game_day_age
        if age is None or not self.placement(table).counts_game_days:
            return super().day_began(table)
        return timezone.now() - age

    def _work_out_due(self, head: int) -> Due:
        seen, limit = self.cursor.number, self.call.gold_a_day
        entries = self._entries(max(seen, head - MOST_LINES) + 1, head)
        due = self.cursor.remainder + sum(entry.amount for entry in entries)
        if entries and entries[0].number > seen + 1:
            before = Entry.objects.sql_select(player_id=self.player.pk, number=seen)
            due = self.cursor.remainder + entries[-1].total - (before.total if before else 0)
        today = due if limit is None else _fitting(due, self.call.gold_today, -limit, limit)
        paid = _fitting(today, self.call.gold, 0, MAX_GOLD)
        cursor = self.cursor._replace(
            number=entries[-1].number if entries else seen, remainder=due - paid
        )
        return Due(paid, cursor, paid == today, entries)

    def _entries(self, first: int, last: int) -> list[Entry]:
        if first < last:
            return list(self.player.entries.filter(number__range=(first, last)).order_by("number"))
        # A roll leaves no entry, and a stake or a match's end leaves one: spare them the ORM.
        one = first == last and Entry.objects.sql_select(player_id=self.player.pk, number=last)
        return [one] if one else []


def _fitting(change: int, value: int, lowest: int, highest: int) -> int:
    """Return as much of the change as keeps the value in range, or takes it no further out."""
    return max(min(lowest - value, 0), min(change, max(highest - value, 0)))
