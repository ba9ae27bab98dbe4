"""Backs up and restores a SQLite database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import StringIO
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from casino.accounts.models import Entry
from casino.config import timeouts
from casino.config.queued_sqlite.base import queue_of
from casino.config.scratch import scratch_file
from casino.ops import disks
from wuerfelkrieg.refusal import Refusal

SQLITE_HEADER = b"SQLite format 3\0"
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def back_up(target: Path) -> None:
    """Copy the live database to a private file, which appears whole or not at all."""
    live = _live_file(other_than=target)
    if _is_blank(live):
        raise Refusal(f"There is no database at {live}. Is CASINO_DATA_DIR set as for the server?")
    if target.exists() and not (target.is_file() and SQLITE_HEADER.startswith(_header(target))):
        raise Refusal(f"{target} exists and is not an earlier backup. Choose another name.")
    with scratch_file(target.parent) as draft:
        _copy(_for_reading(live), draft)
        if not _is_intact(draft):
            raise Refusal(f"{live} is damaged, so no backup was written. Restore an earlier one.")
        _publish(draft, target)


def restore(source: Path, report: StringIO) -> Path | None:
    """Replace the live database with a backup. Return where the old one is kept, if any.

    The backup is checked, migrated and repaired aside, and then goes in as one transaction. So a
    running server sees all of it or none, and never the seeds that players already know.
    """
    live = _live_file(other_than=source)
    if _header(source) != SQLITE_HEADER:
        raise Refusal(f"{source} is not a file that `backup` wrote. If it is packed, unpack it.")
    with scratch_file(live.parent) as draft:
        if not (_copy_unless_damaged(source, draft) and _is_intact(draft)):
            raise Refusal(f"{source} is damaged or incomplete.")
        with _as_default_database(draft):
            _check_schema(source)
            call_command("after_restore", replaced=live, stdout=report)
        return _replace(live, draft)


@contextmanager
def even_if_read_only() -> Iterator[None]:
    """Let the ORM read a SQLite database whose folder cannot be written."""
    live = disks.sqlite_file()
    if not live or (source := _for_reading(live)) == live:
        yield
        return
    with _as_default_database(source, OPTIONS={}):
        yield


def _for_reading(live: Path) -> Path | str:
    if not disks.why_unwritable(live.parent):
        return live
    # A reader would make the side files. Without a log, all is in the main file and needs none.
    _, log, log_index = _with_side_files(live)
    has_log = log_index.exists() or not _is_blank(log)
    return f"{live.as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"


def _live_file(other_than: Path) -> Path:
    if not (live := disks.sqlite_file()):
        raise Refusal(
            "This command is for SQLite. Use pg_dump or mariadb-dump, and after loading a dump"
            " run `after_restore` before the server starts."
        )
    if other_than.resolve() in _with_side_files(live):
        raise Refusal(f"{other_than} is the live database itself.")
    return live


def _check_schema(source: Path) -> None:
    if Entry._meta.db_table not in connection.introspection.table_names():
        raise Refusal(f"{source} is a database of some other program.")
    refuse_newer_version(source, MigrationLoader(connection))


def refuse_newer_version(file: Path, loader: MigrationLoader) -> None:
    """Raise Refusal if the file has had a migration that this program lacks."""
    known = {*loader.disk_migrations}.union(*(m.replaces for m in loader.disk_migrations.values()))
    if unknown := set(loader.applied_migrations) - known:
        raise Refusal(f"{file} is from a newer version ({'.'.join(min(unknown))}). Upgrade first.")


def _replace(live: Path, draft: Path) -> Path | None:
    if _is_blank(live):
        _overwrite(live, draft)
        return None
    kept = live.with_name(f"before-restore-{timezone.localtime():%Y%m%d-%H%M%S-%f}.sqlite3")
    with scratch_file(live.parent) as copy:
        if is_readable := _copy_unless_damaged(live, copy):
            _publish(copy, kept)
    if is_readable:
        _overwrite(live, draft)
    else:
        # SQLite will not write into what it cannot read.
        for old, new in zip(_with_side_files(live), _with_side_files(kept), strict=True):
            if old.exists():
                old.rename(new)
        _publish(draft, live)
    return kept


def _overwrite(live: Path, draft: Path) -> None:
    with closing(queue_of(live)) as queue:
        queue.acquire(timeouts.deadline())
        _copy(draft, live)


def _copy(source: Path | str, target: Path) -> None:
    """Copy a database with SQLite's backup API, in one transaction on either side."""

    def give_up_if_locked(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Refusal("Another program keeps the database locked.")

    with _open(source) as reader, _open(target) as writer:
        reader.backup(writer, progress=give_up_if_locked)


def _copy_unless_damaged(source: Path, target: Path) -> bool:
    try:
        _copy(source, target)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in DAMAGE:
            return False
        raise
    return True


def _is_intact(file: Path) -> bool:
    with _open(file) as database:
        try:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode in DAMAGE:
                return False
            raise


def _publish(draft: Path, target: Path) -> None:
    with _open(draft) as database:
        # In WAL mode it could be read only where side files can be written.
        database.execute("PRAGMA journal_mode=DELETE")
    # A log left by the file that had this name would be replayed into the new one.
    for stale in _with_side_files(target)[1:]:
        stale.unlink(missing_ok=True)
    draft.replace(target)
    if os.name == "posix":  # Windows opens no folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _as_default_database(file: Path | str, **settings: Any) -> Iterator[None]:
    live = connection.settings_dict.copy()
    connection.close()
    connection.settings_dict.update(settings, NAME=str(file))
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict.update(live)


def _open(file: Path | str) -> closing[sqlite3.Connection]:
    return closing(
        sqlite3.connect(file, timeout=timeouts.DATABASE_SECONDS, uri=isinstance(file, str))
    )


def _is_blank(file: Path) -> bool:
    return not file.exists() or not file.stat().st_size


def _header(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(len(SQLITE_HEADER))


def _with_side_files(file: Path) -> list[Path]:
    return [file.with_name(file.name + ending) for ending in ("", "-wal", "-shm")]
