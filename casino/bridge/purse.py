"""Gold that lies on a LoGD server, as one call reports it.

The call's gold and cursor come from one account row, and a delivery is worked out from those two
and the ledger alone. So whichever reply the server saves, and however often, its row is right.
"""

import math
from datetime import datetime
from functools import cache
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge import deliveries, epochs, identities
from casino.bridge.calls import Call
from casino.bridge.deliveries import MAX_GOLD, Delivery, Room
from casino.bridge.models import Identity
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import rules
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


class LinkedPurse(LedgerPurse):
    def __init__(self, call: Call) -> None:
        known = identities.recognise(call)
        self.call, self.identity = call, known or identities.start(call)
        super().__init__(self.identity.player)
        # The account had no token, so nothing that it clicked was offered to this player.
        self.is_new = known is None
        # The last entry that the call's gold includes.
        self.position = 0
        if known and call.cursor:
            self.position = epochs.position(known, call.cursor, call.server.epoch)
        identities.keep_current(self.identity, call)

        self.room = Room.around(call.gold, 0, MAX_GOLD)
        limit = call.gold_a_day
        self.room_today = Room() if limit is None else Room.around(call.gold_today, -limit, limit)
        self._due_up_to = cache(
            lambda head: deliveries.after(self.position, self.player, self.room & self.room_today)
        )

    @property
    def due(self) -> Delivery:
        return self._due_up_to(self.player.last_entry)

    @property
    def gold(self) -> int:
        return self.call.gold + self.due.in_all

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
        if self.call.gold_a_day is None:
            return ""
        to_lose = self.due.in_all - self.room_today.lowest
        to_win = self.room_today.highest - self.due.in_all
        if min(to_lose, to_win) <= 0:
            return _("You have reached today's limit.")
        if stake > to_lose:
            return _("Daily limit: you may lose only %(gold)s more.") % {"gold": grouped(to_lose)}
        if rules.payout(stake, table.payout_percent) - stake > to_win:
            return _("Daily limit: you may win only %(gold)s more.") % {"gold": grouped(to_win)}
        return ""

    def day_began(self, table: Table) -> datetime:
        age = self.call.game_day_age
        if age is None or not self.placement(table).counts_game_days:
            return super().day_began(table)
        return timezone.now() - age

    def has_arrived(self, receipt: int | None) -> bool:
        return self.position >= (receipt or 0)

    @property
    def was_reset(self) -> bool:
        return self.call.dragon_kills > self.identity.dragon_kills

    def confirm(self) -> None:
        """Keep what the call has shown. See to `was_reset` first, since this clears it."""
        # An older row must not make the newer one, if it comes back, look like a reset.
        most_kills = max(self.call.dragon_kills, self.identity.dragon_kills)
        shown: dict[str, Any] = {"confirmed": self.position, "dragon_kills": most_kills}
        if any(getattr(self.identity, name) != value for name, value in shown.items()):
            Identity.objects.sql_update(self.identity, **shown)

    def send(self) -> Delivery:
        """What the reply brings. Call it outside any transaction: only what is committed leaves."""
        if self.due.is_stuck and self.call.gold_a_day is not None:
            self._put_off_what_passes_the_limit()
        due, identity = self.due, self.identity
        if due.has_more and identity.sent > due.number:
            # An old row came back, and the rest of its backlog is still to be sent again.
            Identity.objects.sql_update(identity, sent=due.number)
        # A loss alone brings no gold, so it is not worth a commit.
        while identity.sent < due.number and (due.gold or len(due.entries) > 1):
            if not Identity.objects.sql_update(identity, if_unchanged=("sent",), sent=due.number):
                identity.refresh_from_db(fields=["sent"])
        return due

    def _put_off_what_passes_the_limit(self) -> None:
        """Two entries that cancel out let the cursor stop inside a sum that fits no single day."""
        with locked(self):
            today = self.room_today.nearest(self.due.in_all)
            rest = self.player.entries.filter(number__gt=self.due.number)
            is_done = today == self.due.gold and not rest.exclude(kind=Entry.Kind.PUT_OFF).exists()
            if (later := self.due.in_all - today) and self.room.holds(today) and not is_done:
                for amount in -later, later:
                    ledger.book(self.player, Entry.Kind.PUT_OFF, amount)
