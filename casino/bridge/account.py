"""An account on a LoGD server, as one call reports it.

The call's gold and cursor come from one account row, and a delivery is worked out from those two
and the ledger alone. So whichever reply the server saves, and however often, its row is right.
"""

from dataclasses import dataclass

from casino.accounts.models import Entry, Player
from casino.bridge import epochs, identities
from casino.bridge.calls import Call
from casino.bridge.cursors import Cursor, deliverable
from casino.bridge.models import Identity


@dataclass(frozen=True)
class Delivery:
    """What a reply moves, and what has to wait because the purse cannot take it."""

    entries: list[Entry]
    waiting: list[Entry]
    cursor: Cursor

    @property
    def gold(self) -> int:
        return sum(entry.amount for entry in self.entries)


@dataclass(frozen=True)
class Account:
    call: Call
    identity: Identity
    # The last entry that the call's gold includes.
    position: int
    # The account had no token, so nothing that it clicked was offered to this player.
    is_new: bool

    @property
    def player(self) -> Player:
        return self.identity.player

    @property
    def gold(self) -> int:
        return self.call.gold + sum(entry.amount for entry in self.pending())

    @property
    def was_reset(self) -> bool:
        """Whether a dragon kill or a rebirth has emptied the purse since the last call.

        Fewer kills are a rebirth, unless the cursor went back with them: that is an older row.
        """
        kills, before = self.call.dragon_kills, self.identity.dragon_kills
        return kills > before or (kills < before and self.position >= self.identity.confirmed)

    def pending(self) -> list[Entry]:
        """The entries after the cursor."""
        head = self.player.last_entry
        if head <= self.position:
            return []
        if head == self.position + 1:  # what a stake or a win leaves, so worth the quick way
            entry = Entry.objects.fetch(player_id=self.player.pk, number=head)
            return [entry] if entry else []
        entries = self.player.entries.filter(number__range=(self.position + 1, head))
        return list(entries.order_by("number"))

    def delivery(self) -> Delivery:
        """Call it outside any transaction: only committed entries may leave the house."""
        pending = self.pending()
        count = deliverable(self.call.gold, (entry.amount for entry in pending))
        cursor = Cursor(self.identity.token, self.call.server.epoch, self.position + count)
        return Delivery(pending[:count], pending[count:], cursor)

    def confirm(self) -> None:
        """Keep what the call has shown. Games see to `was_reset` first, since this clears it."""
        kills = self.call.dragon_kills
        if (self.identity.confirmed, self.identity.dragon_kills) != (self.position, kills):
            Identity.objects.change(self.identity, confirmed=self.position, dragon_kills=kills)


def account_of(call: Call) -> Account:
    if call.cursor and (identity := identities.recognise(call)):
        position = epochs.position(identity, call.cursor, call.server.epoch)
        account = Account(call, identity, position, is_new=False)
    else:
        account = Account(call, identities.start(call), 0, is_new=True)
    identities.keep_current(account.identity, call)
    return account
