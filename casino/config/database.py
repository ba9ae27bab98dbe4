"""Sets up and checks database connections, and tells an outage from a bug."""

import sqlite3
import threading
import time
from typing import Any

from django.db import InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from casino.config import timeouts

SQLITE, QUEUED_SQLITE = "django.db.backends.sqlite3", "casino.config.queued_sqlite"
SECONDS_TRUSTED_WHEN_IDLE = 1.0
MARIADB_UNKNOWN_COLUMN, MARIADB_UNKNOWN_TABLE = 1054, 1146
POSTGRESQL_UNKNOWN_TABLE = "42P01"

_last_request = threading.local()


def tuned(database: dict[str, Any]) -> dict[str, Any]:
    """Return the database's settings with lasting connections and time limits added."""
    seconds = timeouts.DATABASE_SECONDS
    options = {
        SQLITE: {
            # A commit is on disk before its reply leaves, and writers queue instead of failing.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": seconds,
        },
        "django.db.backends.postgresql": {
            "connect_timeout": seconds,
            "tcp_user_timeout": seconds * 1000,
        },
        "django.db.backends.mysql": {
            "init_command": (
                f"SET innodb_lock_wait_timeout={seconds}, lock_wait_timeout={seconds},"
                " sql_mode=CONCAT(@@sql_mode, ',STRICT_TRANS_TABLES')"
            ),
            "connect_timeout": seconds,
        },
    }[database["ENGINE"]]
    return database | {
        "ENGINE": QUEUED_SQLITE if database["ENGINE"] == SQLITE else database["ENGINE"],
        "CONN_MAX_AGE": None,
        "OPTIONS": options | database.get("OPTIONS", {}),
    }


@receiver(connection_created)
def limit_lock_waits(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Set PostgreSQL's lock timeout by a statement, as PgBouncer refuses a start-up option."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{timeouts.DATABASE_SECONDS}s'")


@receiver(connection_created)
def insist_on_tls(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Fail if TLS is required but not in use. MariaDB's client would go on without it."""
    if connection.settings_dict["OPTIONS"].get("ssl_mode") == "REQUIRED":
        with connection.cursor() as cursor:
            cursor.execute("SHOW SESSION STATUS LIKE 'Ssl_cipher'")
            _name, cipher = cursor.fetchone()
        if not cipher:
            connection.close()
            raise OperationalError("TLS is required, but the server does not offer it.")


def set_socket_timeouts() -> None:
    """Limit the wait for MariaDB's answers. Only for requests: a migration may take long."""
    if connection.vendor == "mysql":
        for option in ("read_timeout", "write_timeout"):
            connection.settings_dict["OPTIONS"].setdefault(option, timeouts.DATABASE_SECONDS + 1)


def drop_connection_that_died_idle(**signal: Any) -> None:
    """Close this thread's connection if the server has hung up since its last request.

    CONN_HEALTH_CHECKS would ask before every click. A busy thread needs no asking: Django drops its
    connection after the first query that fails.
    """
    now = time.monotonic()
    idle = now - getattr(_last_request, "began", now)
    _last_request.began = now
    if idle > SECONDS_TRUSTED_WHEN_IDLE and connection.connection and not connection.is_usable():
        connection.close()


def outage_behind(error: BaseException | None) -> BaseException | None:
    """Return the error of a locked, full or unreachable database that caused this one, if any."""
    while error and not isinstance(error, OperationalError | InterfaceError):
        error = error.__cause__ or error.__context__
    return None if error and _is_a_bad_statement(error) else error


def _is_a_bad_statement(error: BaseException) -> bool:
    """Tell a bug, such as a missing column, from an outage. Both raise OperationalError."""
    sqlite_code = getattr(error.__cause__, "sqlite_errorcode", None)
    return sqlite_code == sqlite3.SQLITE_ERROR or error.args[:1] == (MARIADB_UNKNOWN_COLUMN,)


def is_a_missing_table(error: BaseException) -> bool:
    return (
        getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_UNKNOWN_TABLE
        or error.args[:1] == (MARIADB_UNKNOWN_TABLE,)
        or str(error).startswith("no such table")  # SQLite has no code for it
    )


def in_one_line(error: BaseException | str) -> str:
    return " ".join(str(error).split())
