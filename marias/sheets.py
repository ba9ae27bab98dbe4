"""Every change to a score sheet."""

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
from .bills import Bill, from_each_opponent
from .models import Entry, Lineup, Player, Sheet
from .terms import Terms


class Seat(NamedTuple):
    name: str
    player: Player | None = None  # None for a newcomer


@transaction.atomic
def open_sheet(owner: AbstractBaseUser, names: Sequence[str], terms: Terms) -> Sheet:
    sheet = Sheet.objects.create(owner_id=owner.pk, **_term_columns(terms))
    seat_players(sheet, [Seat(name) for name in names])
    return sheet


@transaction.atomic
def change_terms(sheet: Sheet, terms: Terms) -> None:
    """They apply from the next deal on."""
    currency = _lock(sheet).currency
    if not money.same_currency(currency, terms.currency) and sheet.entries.exists():
        message = _("The deals so far are in %(currency)s. Open a new sheet for another currency.")
        raise Refusal(message % {"currency": currency})
    _update(sheet, **_term_columns(terms))


@transaction.atomic
def seat_players(sheet: Sheet, seats: Sequence[Seat]) -> None:
    """Those without a seat keep their balance; if they never played, they are forgotten."""
    _lock(sheet)
    sheet.players.update(seat=None)
    for number, (name, known) in enumerate(seats):
        player = known or Player(sheet=sheet)
        player.name, player.seat = name, number
        player.save()
    for player in sheet.players.filter(seat=None):
        with suppress(RestrictedError):
            player.delete()


@transaction.atomic
def record_deal(sheet: Sheet, key: uuid.UUID, lineup: Lineup, bill: Bill) -> bool:
    """Record a deal once, however often its form is sent. False means that it was a repeat."""
    _lock(sheet)
    if earlier := sheet.entries.filter(key=key).first():
        recorded = (earlier.declarer, earlier.sitter, earlier.bill["deal"])
        if recorded != (lineup.declarer, lineup.sitter, bill["deal"]):
            raise Refusal(
                _("This form has recorded another deal already. Send it again to add this one.")
            )
        return False
    if not set(sheet.players.exclude(seat=None)) >= set(filter(None, lineup)):
        raise Refusal(_("The players have just changed. Check the deal and send it again."))
    sheet.entries.create(key=key, **_deal_columns(lineup, bill))
    return True


def correct_deal(entry: Entry, lineup: Lineup, bill: Bill) -> None:
    _update(entry, **_deal_columns(lineup, bill))


def delete_deal(sheet: Sheet, key: uuid.UUID) -> None:
    sheet.entries.filter(key=key).delete()


@transaction.atomic
def share(sheet: Sheet, language: str) -> None:
    """Make the read-only link. A second click keeps the link that may have been sent already."""
    if _lock(sheet).link_key is None:
        _update(sheet, link_key=uuid.uuid4(), link_language=language)


def revoke_link(sheet: Sheet) -> None:
    _update(sheet, link_key=None, link_language="")


@transaction.atomic
def delete_sheets(sheets: QuerySet[Sheet]) -> None:
    # The deals go first, or Django would load each of them to see whom it protects.
    Entry.objects.filter(sheet__in=sheets).delete()
    sheets.delete()


def _lock(sheet: Sheet) -> Sheet:
    """Make two requests for one sheet take turns, and return the sheet as it is now."""
    return Sheet.objects.select_for_update().get(pk=sheet.pk)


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


def _deal_columns(lineup: Lineup, bill: Bill) -> dict[str, Any]:
    amount = from_each_opponent(bill)
    return lineup._asdict() | {
        "bill": bill,
        "defender_pays": amount,
        "sitter_pays": amount if bill["sitter_pays"] else 0,
    }
