"""Changes to a linked server."""

from datetime import timedelta

from django.utils import timezone

from casino.bridge.models import Server, new_key

# A write for every click would cost a commit, and queue all of a server's players on one row.
CONTACT_PRECISION = timedelta(minutes=1)


def note_contact(server: Server) -> None:
    now = timezone.now()
    if not server.last_contact or now - server.last_contact >= CONTACT_PRECISION:
        Server.objects.filter(pk=server.pk).update(last_contact=now)


def change_key(server: Server) -> None:
    """The old key stops working at once. Cursors do not depend on it, so no gold is affected."""
    server.key = new_key()
    server.save(update_fields=["key"])
