from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet


@contextmanager
def rows_locked(rows: Sequence[QuerySet[Any]]) -> Iterator[None]:
    """Open a transaction and lock these rows. If one is busy, release the others and try again.

    That avoids deadlocks with a host that locks them in another order. Inside an outer
    transaction no lock can be released, so it waits for each in turn. SQLite has no row locks.
    """
    features = connection.features
    rows = list(rows) if features.has_select_for_update else []
    no_key = features.has_select_for_no_key_update
    can_let_go = features.has_select_for_update_skip_locked and transaction.get_autocommit()
    while True:
        with transaction.atomic():
            for row in rows:
                skips = can_let_go and row is not rows[0]
                lock = row.select_for_update(skip_locked=skips, no_key=no_key)
                if not lock.exists() and skips and row.exists():
                    break
            else:
                yield
                return
        rows.insert(0, rows.pop(rows.index(row)))  # and wait for the busy one first
