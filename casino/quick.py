"""Plain SQL for the statements on a click's path.

Building a query costs the ORM several times what running it costs the database. These functions
build each statement once, from the model's own metadata. They match on equality only and send no
signals; everything off the click's path uses the ORM.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Fields = tuple["Field[Any, Any]", ...]
Converters = list[tuple[int, Callable[..., Any], Any]]

# Every driver takes these for an integer or text column. A UUID or JSON column would need more.
_AS_THEY_ARE = (int, str, type(None))


def get(model: type[M], *, for_update: bool = False, **equal: Any) -> M | None:
    """The one row whose fields equal the given values, none of which may be None."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, fields = _select(model, tuple(equal), for_update)
    with db.cursor() as cursor:
        cursor.execute(sql, _prepared(db, fields, tuple(equal.values())))
        row = cursor.fetchone()
    if row is None:
        return None
    values = list(row)
    for position, convert, column in _converters(model):
        values[position] = convert(values[position], column, db)
    # The way a pickled instance comes back: `__init__` would cost more than the query did.
    instance = model.__new__(model)
    instance.__dict__.update(zip(_attributes(model), values, strict=True), _state=ModelState())
    return _as_stored(instance)


def insert(instance: M) -> M:
    """Store a new instance, and give it the primary key that the database chose."""
    db = connections[DEFAULT_DB_ALIAS]
    sql, fields, returns_key = _insert(instance._meta.model)
    with db.cursor() as cursor:
        cursor.execute(sql, _prepared(db, fields, [getattr(instance, f.attname) for f in fields]))
        if instance._meta.auto_field:
            instance.pk = cursor.fetchone()[0] if returns_key else cursor.lastrowid
    return _as_stored(instance)


def update(instance: Model, *, if_unchanged: tuple[str, ...] = (), **values: Any) -> bool:
    """Set fields in the row and on the instance.

    Does nothing and returns False if the row no longer has the instance's `if_unchanged` values.
    """
    db = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(instance._meta.model, tuple(values), if_unchanged)
    expected = [getattr(instance, name) for name in if_unchanged]
    parameters = _prepared(db, fields, [*values.values(), instance.pk, *expected])
    with db.cursor() as cursor:
        cursor.execute(sql, parameters)
        if not cursor.rowcount:
            return False
    for name, value in values.items():
        setattr(instance, name, value)
    return True


def upsert(
    model: type[Model], *rows: Mapping[str, Any], add: tuple[str, ...] = (), **formulas: str
) -> None:
    """Store rows that bring their own primary key, or merge each into the row that has it.

    A field that a row leaves out is 0. A merge adds up the `add` fields, and sets others by SQL
    such as `GREATEST(OLD.a, NEW.a)`. No formula may read a field that an earlier one sets:
    MariaDB would see the new value.
    """
    db = connections[DEFAULT_DB_ALIAS]
    sql, fields = _upsert(model, len(rows), add, tuple(formulas.items()))
    values = [row.get(field.attname, 0) for row in rows for field in fields]
    with db.cursor() as cursor:
        cursor.execute(sql, _prepared(db, fields * len(rows), values))


def _as_stored(instance: M) -> M:
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
    return instance


def _prepared(db: BaseDatabaseWrapper, fields: Fields, values: Sequence[Any]) -> list[Any]:
    return [
        value if type(value) in _AS_THEY_ARE else field.get_db_prep_save(value, db)
        for field, value in zip(fields, values, strict=True)
    ]


@cache
def _select(model: type[Model], equal: tuple[str, ...], for_update: bool) -> tuple[str, Fields]:
    keys = _fields(model, equal)
    columns = _listed(model._meta.concrete_fields, _own(model), ", ")
    sql = f"SELECT {columns} FROM {_table(model)} WHERE {_all_equal(model, keys)}"
    if for_update and connections[DEFAULT_DB_ALIAS].features.has_select_for_update:
        sql += " FOR UPDATE"
    return sql, keys


@cache
def _insert(model: type[Model]) -> tuple[str, Fields, bool]:
    key = model._meta.auto_field
    fields = tuple(field for field in model._meta.concrete_fields if field is not key)
    columns, slots = _listed(fields, "{}", ", "), _listed(fields, "%s", ", ")
    sql = f"INSERT INTO {_table(model)} ({columns}) VALUES ({slots})"
    if key and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        return f"{sql} RETURNING {_listed([key], '{}', '')}", fields, True
    return sql, fields, False


@cache
def _update(
    model: type[Model], changed: tuple[str, ...], unchanged: tuple[str, ...]
) -> tuple[str, Fields]:
    targets, keys = _fields(model, changed), _fields(model, ("pk", *unchanged))
    assignments, where = _listed(targets, "{} = %s", ", "), _all_equal(model, keys)
    return f"UPDATE {_table(model)} SET {assignments} WHERE {where}", targets + keys


@cache
def _upsert(
    model: type[Model], rows: int, add: tuple[str, ...], formulas: tuple[tuple[str, str], ...]
) -> tuple[str, Fields]:
    vendor, fields = connections[DEFAULT_DB_ALIAS].vendor, tuple(model._meta.concrete_fields)
    patterns = {
        "SET": "{}",
        "OLD": _own(model),
        "NEW": "VALUES({})" if vendor == "mysql" else "EXCLUDED.{}",
    }
    sums = [(name, f"OLD.{name} + NEW.{name}") for name in add]
    merge = re.sub(
        r"(SET|OLD|NEW)\.(\w+)",
        lambda named: _listed(_fields(model, (named[2],)), patterns[named[1]], ""),
        ", ".join(f"SET.{name} = {formula}" for name, formula in [*formulas, *sums]),
    )
    if vendor == "sqlite":
        merge = merge.replace("GREATEST(", "MAX(")
    key = _listed(model._meta.pk_fields, "{}", ", ")
    clash = "DUPLICATE KEY UPDATE" if vendor == "mysql" else f"CONFLICT ({key}) DO UPDATE SET"
    columns, slots = _listed(fields, "{}", ", "), [f"({_listed(fields, '%s', ', ')})"] * rows
    sql = f"INSERT INTO {_table(model)} ({columns}) VALUES {', '.join(slots)} ON {clash} {merge}"
    return sql, fields


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[Model]) -> Converters:
    db = connections[DEFAULT_DB_ALIAS]
    columns = [field.get_col(model._meta.db_table) for field in model._meta.concrete_fields]
    return [
        (position, convert, column)
        for position, column in enumerate(columns)
        for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
    ]


def _fields(model: type[Model], names: tuple[str, ...]) -> Fields:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    return tuple(model._meta.pk if name == "pk" else by_name[name] for name in names)


def _table(model: type[Model]) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(model._meta.db_table)


def _own(model: type[Model]) -> str:
    """Without its table, SQLite would take the name of a missing column for a string."""
    return _table(model) + ".{}"


def _all_equal(model: type[Model], keys: Fields) -> str:
    return _listed(keys, _own(model) + " = %s", " AND ")


def _listed(fields: Sequence["Field[Any, Any]"], pattern: str, separator: str) -> str:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    return separator.join(pattern.format(quote(field.column)) for field in fields)
