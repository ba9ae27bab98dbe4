"""Purses, through which the game reads, locks and changes a player's gold."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import FieldDoesNotExist, ObjectDoesNotExist, ValidationError
from django.db import DEFAULT_DB_ALIAS, DatabaseError
from django.db.models import F, IntegerField, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from wuerfelkrieg.db.locks import rows_locked
from wuerfelkrieg.formats import colours, days
from wuerfelkrieg.gold_field import Guard, Stored
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal


class Kind(StrEnum):
    STAKE = "stake"
    PAYOUT = "payout"
    REFUND = "refund"


class Purse(ABC):
    """Reaches one user's gold. `lock` and `move` run inside the game's transaction."""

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
        with rows_locked(self.rows_to_lock()):
            self.lock()

    def rows_to_lock(self) -> list[QuerySet[Any]]:
        """Return rows to lock before `lock` runs. The user's comes first, as in Django's admin."""
        return [all_players().filter(pk=self.player.pk)]

    @property
    def name(self) -> str:
        """The name that other players see, with colour codes. Never a whole mail address."""
        return colours.literal(str(self.player.get_username()).partition("@")[0])

    def users_called(self, name: str) -> Iterable[Any]:
        """Return at least the users who may have this plain name. The game then compares them."""
        if type(self).name is not Purse.name:
            return all_players().iterator()
        # Not every database folds the case of letters beyond ASCII, so those match any letter.
        pattern = f"^{re.sub('[^A-Za-z0-9]', '.', name)}(@|$)"
        return all_players().filter(Q((f"{get_user_model().USERNAME_FIELD}__iregex", pattern)))

    @property
    def circle(self) -> int:
        """The number of the player's group. Players rank and duel only within their circle."""
        return 0

    @property
    def is_forgotten(self) -> bool:
        """Whether the player was anonymised, so that only their matches are left."""
        return False

    def check_win(self, winnings: int) -> None:  # noqa: B027
        """Raise Refusal if the purse could not take that much more."""

    def why_out_of_reach(self, table: Table, stake: int) -> str:
        """Return a reason, other than too little gold, to refuse that stake here, or ""."""
        return ""

    def day_began(self, table: Table) -> datetime:
        """Return when the player's day began, for the table's daily limit."""
        return days.last_midnight()

    def has_arrived(self, receipt: int | None) -> bool:
        """Tell whether that move has reached the real gold. No die is rolled before a stake has."""
        return True


class FieldPurse(Purse):
    """Gold in WUERFELKRIEG_GOLD_FIELD: on the user, or on a row that is one-to-one with them."""

    def __init__(self, player: Any) -> None:
        super().__init__(player)
        self.link, self.field = _gold_field()

    @property
    def gold(self) -> int:
        return self._stored or 0

    def rows_to_lock(self) -> list[QuerySet[Any]]:
        return [*super().rows_to_lock(), self._row()] if self.link else [self._row()]

    def lock(self) -> None:
        # Unlike `select_for_update`, a write also locks on SQLite.
        self._add(0)
        if self._stored is None:
            all_players().values("pk").get(pk=self.player.pk)  # raises if the user is deleted

    def move(self, amount: int, kind: Kind, reference: str) -> None:
        self._add(amount)

    def refresh(self) -> None:
        """Read the gold again, also into the host's loaded row, which its layout may show."""
        vars(self).pop("_stored", None)
        loaded = self.link.get_cached_value(self.player, None) if self.link else self.player
        if loaded is not None and self._stored is not None:
            setattr(loaded, self.field.name, Stored(self._stored))

    def check_win(self, winnings: int) -> None:
        try:
            self.field.run_validators(self.gold + winnings)
        except ValidationError:
            raise Refusal(_("Your purse could not hold the win.")) from None

    def _add(self, amount: int) -> None:
        if self._row().update(**{self.field.name: Coalesce(F(self.field.name), 0) + amount}):
            self.refresh()
        else:
            # A row that appears just after this is not locked, so its gold does not count yet.
            self._stored = None

    @cached_property
    def _stored(self) -> int | None:
        return self._row().values_list(self.field.name, flat=True).first()

    def _row(self) -> QuerySet[Any]:
        if not (link := self.link):
            return all_players().filter(pk=self.player.pk)
        rows: QuerySet[Any] = QuerySet(link.related_model, using=DEFAULT_DB_ALIAS)
        if link.concrete:
            return rows.filter(**{link.target_field.name: getattr(self.player, link.attname)})
        return rows.filter(**{link.field.name: self.player})


def _gold_field() -> tuple[Any, Any]:
    """Return the user's relation to the gold's row, or None, and the gold's field."""
    relation, _dot, name = str(getattr(settings, "WUERFELKRIEG_GOLD_FIELD", "")).rpartition(".")
    link: Any = get_user_model()._meta.get_field(relation) if relation else None
    return link, (link.related_model if link else get_user_model())._meta.get_field(name)


def guard_gold_field() -> None:
    """Protect the host's gold field from stale saves. A system check reports a wrong setting."""
    with suppress(FieldDoesNotExist, AttributeError):
        _link, field = _gold_field()
        if isinstance(field, IntegerField) and not hasattr(field.model, "_wuerfelkrieg_gold"):
            Guard(field)


def all_players() -> QuerySet[Any]:
    """Return all users from `default`. The host's manager might hide one whose stake is due."""
    return QuerySet(get_user_model(), using=DEFAULT_DB_ALIAS)


def who_is_active(player: str = "player") -> Q:
    """Return a filter for the rows whose field `player` names an active user."""
    can_be_shut_out = any(field.name == "is_active" for field in get_user_model()._meta.fields)
    return Q((f"{player}__is_active", True)) if can_be_shut_out else Q()


def purse_of(player: Any) -> Purse:
    named = getattr(settings, "WUERFELKRIEG_PURSE", "")
    kind: type[Purse] = import_string(named) if named else FieldPurse
    return kind(player)


def display_name(user: Any) -> str:
    """Return the name that the game shows for a user, as plain text."""
    return colours.to_plain(purse_of(user).name)


@contextmanager
def locked(*purses: Purse) -> Iterator[None]:
    """Open a transaction in which nobody else changes these players' gold or matches."""
    # Always in one order, or two players could wait for each other.
    ordered = sorted(purses, key=lambda purse: purse.player.pk)
    try:
        with rows_locked([row for purse in ordered for row in purse.rows_to_lock()]):
            for purse in ordered:
                try:
                    purse.lock()
                except ObjectDoesNotExist:
                    raise Refusal(_("That player cannot come to this table.")) from None
            yield
    except Exception:
        # A rollback does not reach the host's loaded rows.
        for purse in ordered:
            if isinstance(purse, FieldPurse):
                with suppress(DatabaseError):
                    purse.refresh()
        raise
