"""Keeps a restore from bringing back a linked server's revoked key."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from casino.bridge.models import Server


def carry_over(replaced: Path | None) -> list[Server]:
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
