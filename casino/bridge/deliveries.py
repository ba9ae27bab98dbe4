"""Which of a linked player's movements one reply can bring to their purse."""

from typing import NamedTuple

from casino.accounts import ledger
from casino.accounts.models import Entry, Player

# Some editions keep gold in a signed 32-bit column, and old PHP counts no further.
MAX_GOLD = 2**31 - 1
MOST_DELIVERED = 25


class Room(NamedTuple):
    """By how much a reply may change the gold."""

    lowest: int = -MAX_GOLD * 2
    highest: int = MAX_GOLD * 2

    @classmethod
    def around(cls, value: int, lowest: int, highest: int) -> "Room":
        """A value that is already out of its range may move towards it, and no further out."""
        return cls(min(lowest - value, 0), max(highest - value, 0))

    def __and__(self, other: "Room") -> "Room":
        return Room(max(self.lowest, other.lowest), min(self.highest, other.highest))

    def nearest(self, gold: int) -> int:
        return max(self.lowest, min(gold, self.highest))

    def holds(self, gold: int) -> bool:
        return self.lowest <= gold <= self.highest


class Delivery(NamedTuple):
    # The last entry that the purse then includes, and the sum of all up to it.
    number: int
    gold: int = 0
    # Those that it tells of: all, unless only a very long run fits the purse.
    entries: tuple[Entry, ...] = ()
    # The sum of the entries after it.
    waiting: int = 0
    # It is a part of a long backlog, and the next click brings more.
    has_more: bool = False

    @property
    def in_all(self) -> int:
        return self.gold + self.waiting

    @property
    def is_stuck(self) -> bool:
        return bool(self.waiting) and not self.has_more


def after(position: int, player: Player, room: Room) -> Delivery:
    """The longest run of entries after `position` that fits as one step."""
    if (head := player.last_entry) <= position:
        return Delivery(position)
    pending = _next_entries(player, position)
    before, is_backlog = pending[0].total - pending[0].amount, pending[-1].number < head
    last = next((entry for entry in reversed(pending) if room.holds(entry.total - before)), None)
    if is_backlog and not last:
        fitting = player.entries.filter(total__range=(before + room.lowest, before + room.highest))
        last = fitting.filter(number__range=(position + 1, head)).order_by("number").first()
    total = ledger.total_of(player) if is_backlog else pending[-1].total
    if not last:
        return Delivery(position, waiting=total - before)
    told = tuple(pending[: last.number - position])
    has_more = is_backlog and last.number < head
    return Delivery(last.number, last.total - before, told, total - last.total, has_more)


def _next_entries(player: Player, position: int) -> list[Entry]:
    last = min(player.last_entry, position + MOST_DELIVERED)
    # One entry is what a stake or a match's end leaves, so it is worth the quick way.
    if last == position + 1 and (one := Entry.objects.sql_select(player_id=player.pk, number=last)):
        return [one]
    return list(player.entries.filter(number__range=(position + 1, last)).order_by("number"))
