"""The start-up lock: of two servers that start together, one migrates and the other waits."""

import math
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import DEFAULT_DB_ALIAS, connections

from casino.config.locks import FileLock
from casino.ops import disks

SECONDS_BETWEEN_TRIES = 0.2
TRY_TO_LOCK = {
    "postgresql": "SELECT pg_try_advisory_xact_lock(hashtext('casino start'))",
    "mysql": "SELECT GET_LOCK(CONCAT('casino start ', MD5(DATABASE())), 0)",
}


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Hold the start-up lock. It lies in the database, which several machines may share."""
    if file := disks.sqlite_file():
        with closing(FileLock(f"{file}-start")) as lock:
            lock.acquire(deadline=math.inf)
            yield
        return
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as db, db.cursor() as cursor:
        db.set_autocommit(False)
        while True:
            cursor.execute(TRY_TO_LOCK[db.vendor])
            if cursor.fetchone()[0]:
                break
            time.sleep(SECONDS_BETWEEN_TRIES)
        yield
