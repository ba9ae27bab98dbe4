"""The game's purse on this site: the ledger."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import Q

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.dicehall.models import Placement
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import Kind, Purse


class LedgerPurse(Purse):
    """Moves gold in the ledger. For a linked player who is away, it waits for their next click."""

    player: Player
    _placement: Placement | None = None

    def placement(self, table: Table) -> Placement:
        """Return where the table stands. It is cached, since one click asks several times."""
        if not (self._placement and self._placement.pk == table.pk):
            self._placement = Placement.objects.sql_select(pk=table.pk) or Placement(pk=table.pk)
        return self._placement

    @property
    def gold(self) -> int:
        return ledger.total_of(self.player)

    def rows_to_lock(self) -> list[Any]:
        return []  # `lock` takes the player's own row

    def lock(self) -> None:
        ledger.refresh(self.player, for_update=True)

    def refresh(self) -> None:
        ledger.refresh(self.player)

    def move(self, amount: int, kind: Kind, reference: str) -> int:
        return ledger.book(self.player, Entry.Kind(kind), amount, reference=reference).number

    @property
    def name(self) -> str:
        return self.player.display_name

    def users_called(self, name: str) -> Iterator[Player]:
        """Yield players whose display name has these letters, maybe with colour codes between."""
        letters = [Q(name__icontains=one) for one in set(name) if one.isascii() and one.isalnum()]
        alike = Player.objects.filter(*letters, identity__server=self.circle or None)
        return alike.exclude(name="").iterator()

    @cached_property
    def circle(self) -> int:
        """A linked server's id, or 0 for this site."""
        return self._identity.server_id if self._identity else 0

    def has_arrived(self, receipt: int | None) -> bool:
        linked = self._identity
        return not linked or (linked.confirmed >= (receipt or 0) and linked.remainder >= 0)

    @property
    def _identity(self) -> Any:
        return getattr(self.player, "identity", None) if self.player.is_linked else None

    @property
    def is_forgotten(self) -> bool:
        return self.player.is_deleted
