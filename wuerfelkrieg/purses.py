"""How the game meets a player's gold. A host names its kind of purse in the settings."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import transaction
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
    """Gold in a field of the user. The database does the sums, so other code may do the same."""

    def __init__(self, player: Any) -> None:
        super().__init__(player)
        self.field: str = settings.WUERFELKRIEG_GOLD_FIELD  # type: ignore[misc]

    @property
    def gold(self) -> int:
        return getattr(self.player, self.field) or 0

    def lock(self) -> None:
        # Unlike `select_for_update`, a write also locks on SQLite.
        self._add(0)

    def move(self, amount: int, kind: Kind, reference: str) -> None:
        self._add(amount)

    def check_win(self, winnings: int) -> None:
        try:
            self.player._meta.get_field(self.field).run_validators(self.gold + winnings)
        except ValidationError:
            raise Refusal(_("Your purse could not hold the win.")) from None

    def _add(self, amount: int) -> None:
        row = all_players().filter(pk=self.player.pk)
        row.update(**{self.field: Coalesce(F(self.field), 0) + amount})
        self.player.refresh_from_db(fields=[self.field])


def all_players() -> QuerySet[Any]:
    """Not the default manager, which may hide a player whose stake is due back."""
    return QuerySet(get_user_model())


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
