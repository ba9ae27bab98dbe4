"""Changes to a linked server."""

from datetime import timedelta

from django.utils import timezone

from casino.bridge.calls import Call
from casino.bridge.models import Server, new_key

# A write for every click would cost a commit, and queue all of a server's players on one row.
CONTACT_PRECISION = timedelta(minutes=1)


def note_contact(call: Call) -> None:
    server, now = call.server, timezone.now()
    is_due = not server.last_contact or now - server.last_contact >= CONTACT_PRECISION
    if is_due or call.file_version > server.file_version:
        Server.objects.filter(pk=server.pk).update(last_contact=now, file_version=call.file_version)


def change_key(server: Server) -> None:
    """The old key stops working at once. Cursors do not depend on it, so no gold is affected."""
    server.key = new_key()
    server.save(update_fields=["key"])


def key_line(server: Server) -> str:
    """For dbconnect.php, which NB-Core reads several times for one page."""
    return f"defined('WUERFELKRIEG_KEY') or define('WUERFELKRIEG_KEY', '{server.key}');"
