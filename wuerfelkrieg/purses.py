"""How the game meets a player's gold. A host names its kind of purse in the settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from wuerfelkrieg.formats import colours, days
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal


class Kind(StrEnum):
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"


class Purse(ABC):
    """One user's gold. `lock` and `move` run inside the game's transaction."""

    def __init__(self, player: Any) -> None:
        self.player = player

    @property
    @abstractmethod
    def gold(self) -> int:
        """What the player can spend."""

    @abstractmethod
    def lock(self) -> None:
        """Keep others from the gold until the transaction ends, and bring `gold` up to date."""

    @abstractmethod
    def move(self, amount: int, kind: Kind, reference: str) -> int | None:
        """Add the amount, which is negative for a stake. May return a receipt's number."""

    def refresh(self) -> None:
        """Bring `gold` up to date."""
        with transaction.atomic():
            self.lock()

    @property
    def name(self) -> str:
        """What other players see, with colour codes. Never a whole mail address."""
        return colours.literal(str(self.player.get_username()).partition("@")[0])

    def users_called(self, name: str) -> Iterable[Any]:
        """At least those whose `name` may be this plain text. The game compares them itself."""
        if type(self).name is not Purse.name:
            return all_players().iterator()
        field = get_user_model().USERNAME_FIELD
        alike = Q((f"{field}__iexact", name)) | Q((f"{field}__istartswith", f"{name}@"))
        return all_players().filter(alike)

    @property
    def circle(self) -> int:
        """Players rank and duel among those with the same number."""
        return 0

    @property
    def is_forgotten(self) -> bool:
        """The player is deleted, and only their matches were kept."""
        return False

    def check_win(self, winnings: int) -> None:  # noqa: B027
        """Raise Refusal if the purse could not take that much more."""

    def why_out_of_reach(self, table: Table, stake: int) -> str:
        """A reason, other than too little gold, why the player may not stake that here."""
        return ""

    def day_began(self, table: Table) -> datetime:
        """For the table's daily limit."""
        return days.last_midnight()

    def has_arrived(self, receipt: int | None) -> bool:
        """Whether that move has really reached the gold. No die is rolled on a stake before."""
        return True


class FieldPurse(Purse):
    """Gold in a field of the user, or of a row that is one-to-one with the user.

    The database does the sums, so other code may do the same.
    """

    def __init__(self, player: Any) -> None:
        super().__init__(player)
        named: str = settings.WUERFELKRIEG_GOLD_FIELD  # type: ignore[misc]
        self.relation, _dot, self.field = named.rpartition(".")

    @property
    def gold(self) -> int:
        return (self._stored if self.relation else getattr(self.player, self.field)) or 0

    def lock(self) -> None:
        # Unlike `select_for_update`, a write also locks on SQLite.
        self._add(0)
        if self._stored is None:
            # The gold's row is missing, and a deletion of the user must wait all the same.
            all_players().select_for_update().values("pk").get(pk=self.player.pk)

    def move(self, amount: int, kind: Kind, reference: str) -> None:
        self._add(amount)

    def check_win(self, winnings: int) -> None:
        try:
            self._row().model._meta.get_field(self.field).run_validators(self.gold + winnings)
        except ValidationError:
            raise Refusal(_("Your purse could not hold the win.")) from None

    def _add(self, amount: int) -> None:
        row = self._row()
        # A row that appears just after this is not locked, so its gold does not count yet.
        is_there = row.update(**{self.field: Coalesce(F(self.field), 0) + amount})
        self._stored = row.values_list(self.field, flat=True).get() if is_there else None
        # Or a host's `save()` later in the request would undo the move.
        if (held := self._loaded_row()) is not None:
            setattr(held, self.field, self._stored)

    def _loaded_row(self) -> Any:
        if not self.relation:
            return self.player
        return self.player._meta.get_field(self.relation).get_cached_value(self.player, None)

    @cached_property
    def _stored(self) -> int | None:
        return self._row().values_list(self.field, flat=True).first()

    def _row(self) -> QuerySet[Any]:
        if not self.relation:
            return all_players().filter(pk=self.player.pk)
        link = self.player._meta.get_field(self.relation)
        rows: QuerySet[Any] = QuerySet(link.related_model, using=DEFAULT_DB_ALIAS)
        if link.concrete:
            return rows.filter(**{link.target_field.name: getattr(self.player, link.attname)})
        return rows.filter(**{link.field.name: self.player})


def all_players() -> QuerySet[Any]:
    """Not the default manager, which may hide a player whose stake is due back. Nor a replica."""
    return QuerySet(get_user_model(), using=DEFAULT_DB_ALIAS)


def purse_of(player: Any) -> Purse:
    named = getattr(settings, "WUERFELKRIEG_PURSE", "")
    kind: type[Purse] = import_string(named) if named else FieldPurse
    return kind(player)


@contextmanager
def locked(*purses: Purse) -> Iterator[None]:
    """A transaction in which nobody else changes these players' gold or matches."""
    with transaction.atomic():
        # Always in one order, or two players could wait for each other.
        for purse in sorted(purses, key=lambda purse: purse.player.pk):
            try:
                purse.lock()
            except ObjectDoesNotExist:
                raise Refusal(_("That player cannot come to this table.")) from None
        yield


def check_affordable(purse: Purse, stake: int, payout: int) -> None:
    if (gold := purse.gold) < stake:
        message = _("You cannot stake %(stake)s gold: your purse holds only %(gold)s.")
        raise Refusal(message % {"stake": grouped(stake), "gold": grouped(gold)})
    purse.check_win(payout - stake)
