"""A lock between threads and processes on any system, which ends with the one who holds it."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

SHORTEST_PAUSE = 0.00005
LONGEST_PAUSE = 0.02


class FileLock:
    """A lock on a file, by means of an empty SQLite database. Each thread needs its own."""

    def __init__(self, file: Path | str) -> None:
        # Whoever can read the file can hold the lock.
        with suppress(OSError):  # it exists, or SQLite will say why it cannot
            Path(file).touch(mode=0o600, exist_ok=False)
        self._database = sqlite3.connect(
            file, timeout=0, isolation_level=None, check_same_thread=False
        )

    @property
    def is_held(self) -> bool:
        return self._database.in_transaction

    def acquire(self, deadline: float) -> None:
        """Wait for the lock. Raise "database is locked" once `time.monotonic()` passes `deadline`.

        SQLite's own waiting sleeps for 1, 2, 5, 10… ms, though a click needs a fraction of one.
        """
        began = time.monotonic()
        while True:
            try:
                self._database.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                now = time.monotonic()
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or now > deadline:
                    raise
                time.sleep(min(SHORTEST_PAUSE + (now - began) / 20, LONGEST_PAUSE))

    def release(self) -> None:
        self._database.rollback()

    def close(self) -> None:
        self._database.close()
