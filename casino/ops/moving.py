"""Copies a SQLite install into the PostgreSQL or MariaDB database of DATABASE_URL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler

from casino.accounts.models import Player
from casino.config.database import SQLITE, in_one_line
from casino.config.logs import without_secrets
from casino.ops.backups import refuse_newer_version
from wuerfelkrieg.refusal import Refusal

SOURCE = "source"
ROWS_AT_ONCE = 1000

Model = type[models.Model]


@contextmanager
def opened(file: Path) -> Iterator[int]:
    """Open and lock the SQLite file, check both databases, and yield the file's number of rows."""
    if connection.vendor == "sqlite":
        raise Refusal("Set DATABASE_URL to the new, empty PostgreSQL or MariaDB database.")
    if not file.is_file() or not file.stat().st_size:
        raise Refusal(f"There is no database at {file}. Is CASINO_DATA_DIR set as for the server?")
    options = {"init_command": "PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"}
    source = {"ENGINE": SQLITE, "NAME": str(file), "OPTIONS": options | {"timeout": 1}}
    connections[SOURCE] = ConnectionHandler({"default": {}, SOURCE: source})[SOURCE]
    try:
        _check_source(file)
        _check_target()
        yield sum(_rows(model).using(SOURCE).count() for model in _all_models())
    finally:
        connections[SOURCE].close()
        del connections[SOURCE]


def copy(progress: Callable[[int], None]) -> None:
    """Copy all rows in one transaction, so that a move that fails can simply be run again."""
    call_command("migrate", interactive=False, verbosity=0)
    tables = [model._meta.db_table for model in _all_models()]
    with transaction.atomic(), connection.cursor() as cursor:
        # What migrations ship must go: the admin may have deleted it. And the ids would differ.
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        with connection.constraint_checks_disabled():
            for model in _all_models():
                _copy_table(model, progress)
        connection.check_constraints(tables)
        for statement in connection.ops.sequence_reset_sql(no_style(), _all_models()):
            cursor.execute(statement)


def _check_source(file: Path) -> None:
    try:
        executor = MigrationExecutor(connections[SOURCE])
    except DatabaseError as error:
        advice = " Stop the server first." if "locked" in str(error) else ""
        raise Refusal(f"Cannot read {file}: {in_one_line(error)}.{advice}") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refusal(f"{file} is from an older version. Serve it once with this one, then move.")
    refuse_newer_version(file, executor.loader)


def _check_target() -> None:
    tables = connection.introspection.table_names()
    if Player._meta.db_table in tables and Player.objects.exists():
        raise Refusal("The database in DATABASE_URL has players already. Name an empty one.")


def _copy_table(model: Model, progress: Callable[[int], None]) -> None:
    """Copy a table with plain INSERTs, since `bulk_create` would stamp `auto_now` fields anew."""
    fields: list[Any] = [f for f in model._meta.local_fields if f.concrete and not f.generated]
    quote, table = connection.ops.quote_name, model._meta.db_table
    columns, slots = ", ".join(quote(field.column) for field in fields), ["%s"] * len(fields)
    insert = f"INSERT INTO {quote(table)} ({columns}) VALUES ({', '.join(slots)})"
    stored = _rows(model).using(SOURCE).values_list(*(field.attname for field in fields))
    rows, db = stored.iterator(ROWS_AT_ONCE), connections["default"]
    with db.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            values = [
                [
                    field.get_db_prep_save(value, db)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            try:
                cursor.executemany(insert, values)
            except DatabaseError as error:
                cause = in_one_line(without_secrets(str(error)))
                raise Refusal(f"The new database refuses a row of {table}: {cause}.") from error
            progress(len(batch))


def _rows(model: Model) -> "models.QuerySet[Any]":
    """Return all rows, without the filters or ordering of the model's own managers."""
    return models.QuerySet(model).order_by()


def _all_models() -> list[Model]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]
