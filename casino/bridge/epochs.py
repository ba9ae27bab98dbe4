"""Begins a new epoch after a restore of the database, and reads the cursors from before it."""

import logging
from http import HTTPStatus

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
