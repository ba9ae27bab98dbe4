"""The one module that changes gold. Every change writes its entry in the same transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from casino.accounts.models import Entry, Player
from casino.accounts.models.player import LEDGER_FIELDS
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.refusal import Refusal

# Far enough below 64 bits that no run of wins can overflow a corrected purse.
LARGEST_CORRECTED_PURSE = 10**15


class StalePlayer(Exception):
    """`book` was called outside `locked`, and the player's ledger had moved on."""


@contextmanager
def locked(player: Player) -> Iterator[None]:
    """Open a transaction in which nobody else can change this player's gold or matches.

    The instance is brought up to date. On SQLite the transaction itself is the lock.
    """
    with transaction.atomic():
        refresh(player, for_update=True)
        yield


def refresh(player: Player, *, for_update: bool = False) -> None:
    stored = Player.objects.sql_select(pk=player.pk, for_update=for_update)
    for field in LEDGER_FIELDS:
        setattr(player, field, getattr(stored, field))


def book(
    player: Player,
    kind: Entry.Kind,
    amount: int,
    *,
    reference: str = "",
    reason: str = "",
    made_by: Player | None = None,
) -> Entry:
    """Move gold and write its entry. Call it inside `locked`, or while creating the player."""
    total = total_of(player) + amount
    gold = None if player.is_linked else total
    number = player.last_entry + 1
    if not Player.objects.sql_update(
        player, if_unchanged=("last_entry",), gold=gold, last_entry=number
    ):
        raise StalePlayer(player.pk)
    return Entry.objects.sql_insert(
        player_id=player.pk,
        number=number,
        kind=kind,
        amount=amount,
        total=total,
        reference=reference,
        reason=reason,
        made_by_id=made_by.pk if made_by else None,
    )


def total_of(player: Player) -> int:
    """Return the sum of the player's entries."""
    if player.gold is not None:
        return player.gold
    last = Entry.objects.sql_select(player_id=player.pk, number=player.last_entry)
    return last.total if last else 0


def correct(player: Player, amount: int, *, reason: str, made_by: Player, form_id: str) -> Entry:
    """Book an admin's correction. The same `form_id` again returns the first entry."""
    reference = f"form:{form_id}"
    with locked(player):
        if earlier := player.entries.filter(reference=reference).first():
            if earlier.amount != amount:
                message = _("This form has already entered %(entry)s. Open it anew for another.")
                raise Refusal(message % {"entry": earlier})
            return earlier
        if player.gold is not None and player.gold + amount < 0:
            raise Refusal(_("The purse holds only %(gold)s gold.") % {"gold": grouped(player.gold)})
        if amount > 0 and total_of(player) + amount > LARGEST_CORRECTED_PURSE:
            most = grouped(LARGEST_CORRECTED_PURSE)
            raise Refusal(_("A correction cannot raise a purse above %(most)s.") % {"most": most})
        kind = Entry.Kind.CORRECTION
        return book(player, kind, amount, reference=reference, reason=reason, made_by=made_by)
