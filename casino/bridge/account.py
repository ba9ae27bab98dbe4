"""An account on a LoGD server, as one call reports it.

The call's gold and cursor come from one account row, and a delivery is worked out from those two
and the ledger alone. So whichever reply the server saves, and however often, its row is right.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from casino.accounts.models import Entry, Player
from casino.bridge import epochs, identities
from casino.bridge.calls import Call
from casino.bridge.cursors import Cursor, deliverable
from casino.bridge.models import Identity


class Mail(NamedTuple):
    acctid: int
    subject: str
    body: str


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
    outbox: list[Mail] = field(default_factory=list)

    @property
    def player(self) -> Player:
        return self.identity.player

    @property
    def gold(self) -> int:
        return self.call.gold + sum(entry.amount for entry in self.pending())

    @property
    def was_reset(self) -> bool:
        """Whether a dragon kill or a rebirth has emptied the purse since the last call.

        A rebirth's traces count only if the cursor has not gone back: that is an older row.
        """
        now, before = self.call, self.identity
        is_reborn = (
            now.dragon_kills < before.dragon_kills
            or (now.best_hit is not None and now.best_hit < (before.best_hit or 0))
            or (now.has_rebirth_gear is True and before.has_rebirth_gear is False)
        )
        is_older_row = self.position < before.confirmed
        return now.dragon_kills > before.dragon_kills or (is_reborn and not is_older_row)

    @property
    def was_restored(self) -> bool:
        """Whether our database was restored since the last call, so `position` may skip refunds."""
        return bool(self.call.cursor and self.call.cursor.epoch != self.call.server.epoch)

    @property
    def awaits_result(self) -> bool:
        return bool(self.call.cursor and self.call.cursor.awaits_result)

    def send_mail(self, player: Player, subject: str, body: str) -> None:
        """The reply takes a LoGD mail along to a player of this server, if the file can send one.

        The texts may hold colour codes. A replaced player's account id may be another's by now.
        """
        if self.call.can_mail:
            current = self.call.server.identities.filter(player=player, replaced_at=None)
            self.outbox.extend(Mail(identity.acctid or 0, subject, body) for identity in current)

    def pending(self) -> list[Entry]:
        """The entries after the cursor."""
        head = self.player.last_entry
        if head <= self.position:
            return []
        if head == self.position + 1:  # what a stake or a win leaves, so worth the quick way
            entry = Entry.objects.sql_select(player_id=self.player.pk, number=head)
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
        shown: dict[str, Any] = {
            "confirmed": self.position,
            "dragon_kills": self.call.dragon_kills,
            "best_hit": self.call.best_hit,
            "has_rebirth_gear": self.call.has_rebirth_gear,
        }
        if any(getattr(self.identity, name) != value for name, value in shown.items()):
            Identity.objects.sql_update(self.identity, **shown)


def account_of(call: Call) -> Account:
    if call.cursor and (identity := identities.recognise(call)):
        position = epochs.position(identity, call.cursor, call.server.epoch)
        account = Account(call, identity, position, is_new=False)
    else:
        account = Account(call, identities.start(call), 0, is_new=True)
    identities.keep_current(account.identity, call)
    return account
