"""Lets the writers of a SQLite database take turns without oversleeping.

A writer that finds SQLite locked sleeps for 1, 2, 5, 10… ms, though a click holds the lock for a
fraction of one, and meanwhile its core idles. So clicks first watch a lock file, much more closely.
That is for speed alone: SQLite's own lock and time limit still decide.
"""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections

if sys.platform != "win32":
    import fcntl

SECONDS_BETWEEN_LOOKS = 0.00005
MOST_LOOKS = 500


@contextmanager
def turn() -> Iterator[None]:
    db = connections[DEFAULT_DB_ALIAS]
    # A transaction holds SQLite's lock already, and must not wait for those who wait for it.
    if db.in_atomic_block or db.vendor != "sqlite" or sys.platform == "win32":
        yield
        return
    lock_file = _lock_file(os.getpid(), threading.get_ident())
    for _ in range(MOST_LOOKS):
        try:
            fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        except OSError:
            time.sleep(SECONDS_BETWEEN_LOOKS)
    try:
        yield
    finally:
        fcntl.flock(lock_file, fcntl.LOCK_UN)


@cache
def _lock_file(process: int, thread: int) -> int:
    """A lock belongs to an open file, so each thread opens its own."""
    return os.open(settings.DATA_DIR / "write-queue", os.O_RDONLY | os.O_CREAT, 0o644)
