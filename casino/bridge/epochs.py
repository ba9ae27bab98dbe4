"""Where in the ledger an account's cursor stands, even if the database was restored since."""

import logging
from http import HTTPStatus

from django.db.models import OuterRef, Subquery

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.bridge.calls import Rejected
from casino.bridge.cursors import Cursor
from casino.bridge.models import Identity, Letter, PastEpoch, Server, new_epoch
from wuerfelkrieg import upkeep

logger = logging.getLogger(__name__)


def begin_anew() -> None:
    """Repair the game after a restore. Cursors may run ahead of the ledger, so epochs end."""
    heads = Identity.objects.values_list("pk", "server__epoch", "player__last_entry")
    PastEpoch.objects.bulk_create(
        (
            PastEpoch(identity_id=pk, epoch=epoch, shared=head, resume_at=head)
            for pk, epoch, head in heads
        ),
        batch_size=1000,
    )
    upkeep.repair_after_restore()
    # They may have been sent since the backup, or promise a refund that a cursor skips.
    Letter.objects.update(waits_for=None)
    head = Player.objects.filter(pk=OuterRef("identity_id")).values("last_entry")
    for server in Server.objects.all():
        ending = PastEpoch.objects.filter(identity__server=server, epoch=server.epoch)
        ending.update(resume_at=Subquery(head))
        server.epoch = new_epoch()
        server.save(update_fields=["epoch"])


def position(identity: Identity, cursor: Cursor, current_epoch: str) -> int:
    """The number of the last entry that must not be delivered to this account again."""
    if cursor.epoch == current_epoch:
        if cursor.number > identity.player.last_entry:
            raise _went_back_in_time()
        return cursor.number
    past = _past_epoch(identity, cursor.epoch)
    if past.shared is not None and cursor.number <= past.shared:
        return cursor.number
    # The purse holds movements that the ledger has lost, most likely the end of the very match
    # that the restore refunded. So the refund is skipped too.
    if past.adopted != cursor.number:
        past.adopted = cursor.number
        past.save(update_fields=["adopted"])
        logger.warning("Player %s has played since the backup; audit tells more.", identity.pk)
    if cursor.waiting:
        _book_what_waited(identity.player, cursor)
    return past.resume_at


def _book_what_waited(player: Player, cursor: Cursor) -> None:
    """Once for each epoch, however often the account comes with this cursor."""
    reference = f"epoch:{cursor.epoch}"
    with ledger.locked(player):
        if not player.entries.filter(reference=reference).exists():
            ledger.book(player, Entry.Kind.PUT_OFF, cursor.waiting, reference=reference)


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
