"""Repairs the bridge after a restore of the database, and reads the cursors from before it.

Each restore begins a new epoch, and must not bring back a linked server's revoked key.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from http import HTTPStatus
from pathlib import Path

from django.db.models import Sum

from casino.accounts.models import Entry
from casino.bridge.calls import Rejected
from casino.bridge.cursors import Cursor
from casino.bridge.models import Identity, Letter, PastEpoch, Server, new_epoch
from wuerfelkrieg import upkeep
from wuerfelkrieg.models import Duel

logger = logging.getLogger(__name__)


def begin_epoch() -> None:
    """Refund open stakes after a restore, and end each epoch, whose cursors may run ahead."""
    shared = dict(Identity.objects.values_list("pk", "player__last_entry"))
    upkeep.repair_after_restore()
    heads = Identity.objects.values_list("pk", "player__last_entry", "server__epoch")
    ended = [
        PastEpoch(identity_id=pk, epoch=epoch, shared=shared[pk], resume_at=head)
        for pk, head, epoch in heads
    ]
    PastEpoch.objects.bulk_create(ended, batch_size=1000)
    # Waiting mail may have been sent since the backup, or promise a refund that a cursor skips.
    Letter.objects.update(waits_for=None)
    for server in Server.objects.all():
        server.epoch = new_epoch()
        server.save(update_fields=["epoch"])


def current_cursor(identity: Identity, cursor: Cursor, epoch: str) -> Cursor:
    """Return the cursor of the current epoch that stands for this one, however often it comes."""
    number, remainder = cursor.number, cursor.remainder
    if cursor.epoch != epoch:
        past = _past_epoch(identity, cursor.epoch)
        if past.shared is None or number > past.shared:
            # The purse holds entries that the ledger has lost, most likely the end of the very
            # match that the restore refunded. So the refund is skipped too.
            _note_adoption(past, number)
            number, remainder = past.resume_at, remainder + cursor.put_off
        remainder -= _rebooked(past, after=number)
    elif number > identity.player.last_entry:
        raise _went_back_in_time()
    return Cursor(cursor.token, epoch, number, remainder)


def _note_adoption(past: PastEpoch, number: int) -> None:
    """Record and log that a purse is kept, and drop the news of the refunds that it skips."""
    if past.adopted != number:
        past.adopted = number
        past.save(update_fields=["adopted"])
        logger.warning("Player %s has played since the backup; audit tells more.", past.identity_id)
        skipped = Duel.objects.filter(
            challenger=past.identity_id, closing_entry__lte=past.resume_at
        )
        skipped.exclude(state=Duel.State.PLAYED).update(is_untold=False)


def _rebooked(past: PastEpoch, after: int) -> int:
    """Sum up the put-off gold that 1.2.0 booked again after this restore or a later one.

    A cursor from before them knows by itself what is due, and would get that gold twice.
    """
    ended = PastEpoch.objects.filter(identity=past.identity_id, resume_at__gte=past.resume_at)
    entries = Entry.objects.filter(player=past.identity_id, number__gt=after)
    again = entries.filter(reference__in=[f"epoch:{one.epoch}" for one in ended])
    return int(again.aggregate(gold=Sum("amount", default=0))["gold"])


def _past_epoch(identity: Identity, epoch: str) -> PastEpoch:
    known = PastEpoch.objects.filter(identity=identity)
    if past := known.filter(epoch=epoch).first():
        return past
    # The epoch began after the backup was made. If the player has played since our last restore,
    # that restore cannot be the one that lost it, and resuming there would deliver twice.
    last_restore = known.order_by("-resume_at").first()
    if not last_restore or identity.confirmed > last_restore.resume_at:
        raise _went_back_in_time()
    past, _is_new = PastEpoch.objects.get_or_create(
        identity=identity, epoch=epoch, defaults={"resume_at": last_restore.resume_at}
    )
    return past


def _went_back_in_time() -> Rejected:
    return Rejected(
        "the account has seen ledger entries that the service does not have; "
        "if the service's database was restored, run its command after_restore",
        HTTPStatus.CONFLICT,
    )


def carry_over_keys(replaced: Path | None) -> list[Server]:
    """Copy each server's key and switch from the SQLite file that the restore replaces.

    Return the servers of which that file knows nothing, or all if it cannot be read.
    """
    rows, highest_id = _read_servers(replaced) if replaced else ({}, 0)
    unknown = []
    for server in Server.objects.order_by("name"):
        name, key, is_active = rows.get(server.pk, (None, None, None))
        # The id alone may have gone to another server, in a database that was started afresh.
        if name == server.name or key == server.key:
            server.key, server.is_active = key, is_active
        else:
            unknown.append(server)
            # An id that was in use there belongs to a server that has been deleted or replaced.
            server.is_active &= server.pk > highest_id
        server.save(update_fields=["key", "is_active"])
    return unknown


def _read_servers(file: Path) -> tuple[dict[int, tuple], int]:
    """Read the servers and their highest id by plain SQL: the file may be damaged or older."""
    address = f"{file.as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(address, uri=True)) as database:
        rows = database.execute("SELECT id, name, key, is_active FROM bridge_server")
        ids = database.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'bridge_server'")
        return {row[0]: row[1:] for row in rows}, ids.fetchone()[0] or 0
    return {}, 0
