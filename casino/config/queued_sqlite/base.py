"""The write queue: a connection holds one lock from its first write until its commit has returned.

SQLite gives up its own lock earlier, before the checkpoint that may follow a commit. Up to 3.51.2,
a checkpoint that meets another connection's commit can lose data (the "WAL-reset bug").
"""

import math
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from casino.config import timeouts
from casino.config.locks import FileLock

# Whatever is not known to only read waits for its turn.
READING = re.compile(r"\s*(SELECT|EXPLAIN|BEGIN DEFERRED|ROLLBACK)", re.IGNORECASE)


def queue_of(database: Path | str) -> FileLock:
    return FileLock(f"{Path(database).resolve()}-queue")


class DatabaseWrapper(base.DatabaseWrapper):
    queue: FileLock | None = None
    busy_timeout: int | None = None

    def create_cursor(self, name: str | None = None) -> "Cursor":
        cursor: Cursor = self.connection.cursor(factory=Cursor)
        cursor.db = self
        return cursor

    def begin_turn(self) -> None:
        self.queue = self.queue or queue_of(self.settings_dict["NAME"])
        if not self.queue.is_held:
            deadline = timeouts.deadline()
            self.queue.acquire(deadline)
            # Another program may hold SQLite's own lock. It gets the time that is left.
            seconds_left = math.ceil(deadline - time.monotonic())
            if seconds_left != self.busy_timeout:
                self.connection.execute(f"PRAGMA busy_timeout={1000 * seconds_left}")
                self.busy_timeout = seconds_left

    def end_turn(self) -> None:
        if self.queue and self.queue.is_held and not self.connection.in_transaction:
            self.queue.release()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self.end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self.queue:
                self.queue.close()
            self.queue = self.busy_timeout = None


class Cursor(base.SQLiteCursorWrapper):
    db: DatabaseWrapper

    def execute(self, query: str, params: Any = None) -> Any:
        if READING.match(query):
            return super().execute(query, params)
        return self._in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._in_turn(super().executemany, query, param_list)

    def close(self) -> None:
        super().close()
        self.db.end_turn()

    def _in_turn(self, run: Callable[[str, Any], Any], query: str, params: Any) -> Any:
        self.db.begin_turn()
        is_unfinished = False
        try:
            run(query, params)
            # INSERT … RETURNING commits only when its rows have been read.
            is_unfinished = self.description is not None and "RETURNING" in query
            return self
        finally:
            if not is_unfinished:
                self.db.end_turn()
