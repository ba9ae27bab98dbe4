"""The functions that change a score sheet.

The caller must have read the sheet with `select_for_update`, so that changes to it take turns.
"""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import QuerySet, RestrictedError
from django.utils.translation import gettext as _

from wuerfelkrieg.refusal import Refusal

from . import money
from .models import Booking, Entry, Player, Sheet
from .terms import Terms


class Seat(NamedTuple):
    name: str
    player: Player | None = None  # None for a newcomer


@transaction.atomic
def open_sheet(
    owner: AbstractBaseUser, names: Sequence[str], terms: Terms, key: uuid.UUID | None = None
) -> Sheet:
    """Create a sheet with its players, or return the one that this form key has created."""
    sheet, is_new = Sheet.objects.get_or_create(
        owner_id=owner.pk, key=key or uuid.uuid4(), defaults=_term_columns(terms)
    )
    if is_new:
        seat_players(sheet, [Seat(name) for name in names])
    return sheet


def change_terms(sheet: Sheet, terms: Terms) -> None:
    """Set the rules and stakes for the next deals. Refuse a new currency once there are entries."""
    if not money.same_currency(sheet.currency, terms.currency):
        if sheet.entries.exists():
            message = _(
                "The deals so far are in %(currency)s. Open a new sheet for another currency."
            )
            raise Refusal(message % {"currency": sheet.currency})
        _purge_deleted_entries(sheet)  # restored, their amounts would be read in the new currency
    _update(sheet, **_term_columns(terms))


@transaction.atomic
def seat_players(sheet: Sheet, seats: Sequence[Seat]) -> None:
    """Replace who sits at the table. Those who leave are deleted unless an entry names them."""
    sheet.players.update(seat=None)
    for number, (name, known) in enumerate(seats):
        player = known or Player(sheet=sheet)
        player.name, player.seat = name, number
        player.save()
    for player in sheet.players.filter(seat=None):
        with suppress(RestrictedError):
            player.delete()


def record(sheet: Sheet, key: uuid.UUID, booking: Booking) -> None:
    """Add an entry at the end of the sheet, under the key of its form."""
    seating, arrival = [player.pk for player in sheet.seated()], sheet.last_arrival() + 1
    sheet.all_entries.create(key=key, seating=seating, arrival=arrival, **booking.columns())


def correct(entry: Entry, booking: Booking) -> None:
    _update(entry, **booking.columns())


def delete_entry(sheet: Sheet, key: uuid.UUID) -> None:
    """Take an entry out of the score, and keep it for `restore_entry`."""
    sheet.entries.filter(key=key).update(is_deleted=True)


def restore_entry(sheet: Sheet, key: uuid.UUID) -> None:
    """Put a deleted entry back in its old place, with its old bill."""
    arrival = sheet.last_arrival() + 1
    sheet.deleted_entries.filter(key=key).update(is_deleted=False, arrival=arrival)


def share(sheet: Sheet, language: str) -> None:
    """Make the read-only link, unless there is one: it may have been sent to others already."""
    if sheet.link_key is None:
        _update(sheet, link_key=uuid.uuid4(), link_language=language)


def revoke_link(sheet: Sheet) -> None:
    _update(sheet, link_key=None, link_language="")


@transaction.atomic
def delete_sheets(sheets: QuerySet[Sheet]) -> None:
    """Delete sheets for good, with their players and entries."""
    locked = list(sheets.select_for_update())
    # The entries go first, or Django would load each of them to see whom it protects.
    Entry.objects.filter(sheet__in=locked).delete()
    sheets.delete()


def _purge_deleted_entries(sheet: Sheet) -> None:
    keys = map(str, sheet.deleted_entries.values_list("key", flat=True))
    _update(sheet, deleted_keys=[*sheet.deleted_keys, *keys])
    sheet.deleted_entries.delete()


def _update(row: Sheet | Entry, **columns: Any) -> None:
    type(row).objects.filter(pk=row.pk).update(**columns)
    for name, value in columns.items():
        setattr(row, name, value)


def _term_columns(terms: Terms) -> dict[str, Any]:
    return {
        "preset": terms.preset,
        "rules": terms.rules.to_dict(),
        "base": terms.base,
        "currency": terms.currency,
    }
