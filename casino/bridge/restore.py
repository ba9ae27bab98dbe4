"""After a restore, cursors may run ahead of the ledger, so every server starts a new epoch."""

from django.db.models import OuterRef, Subquery

from casino.accounts.models import Player
from casino.bridge.models import Identity, PastEpoch, Server, new_epoch


def before_repair() -> None:
    heads = Identity.objects.values_list("pk", "server__epoch", "player__last_entry")
    PastEpoch.objects.bulk_create(
        (
            PastEpoch(identity_id=pk, epoch=epoch, shared=head, resume_at=head)
            for pk, epoch, head in heads
        ),
        batch_size=1000,
    )


def after_repair() -> None:
    head = Player.objects.filter(pk=OuterRef("identity_id")).values("last_entry")
    for server in Server.objects.all():
        ending = PastEpoch.objects.filter(identity__server=server, epoch=server.epoch)
        ending.update(resume_at=Subquery(head))
        server.epoch = new_epoch()
        server.save(update_fields=["epoch"])
