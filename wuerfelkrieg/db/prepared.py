"""SQL that is built once and reused, for the queries on a click's path and for no others.

The ORM takes several times longer to build a query than the database takes to run it.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper

M = TypeVar("M", bound=models.Model)
Fields = tuple["models.Field[Any, Any]", ...]
Names = tuple[str, ...]

# Every database driver returns these as the right Python type.
PLAIN_FIELDS = (models.CharField, models.IntegerField, models.TextField)


class Statement(NamedTuple):
    sql: str
    parameters: Fields

    def values(self, db: BaseDatabaseWrapper, given: Iterable[Any]) -> list[Any]:
        return [
            value if type(value) in (int, str) else field.get_db_prep_save(value, db)
            for field, value in zip(self.parameters, given, strict=True)
        ]


class PreparedManager(models.Manager[M]):
    """A manager with quick `sql_` methods. They filter only by equality, and send no signals."""

    def sql_select(self, *, for_update: bool = False, **equal: Any) -> M | None:
        """Return the one row whose fields equal the given values, or None."""
        db = connections[DEFAULT_DB_ALIAS]
        # On SQLite the transaction itself is the lock.
        select = _select(self.model, tuple(equal), for_update and db.vendor != "sqlite")
        with db.cursor() as cursor:
            cursor.execute(select.sql, select.values(db, equal.values()))
            if (row := cursor.fetchone()) is None:
                return None
        values = list(row)
        for position, field in _converted(self.model):
            values[position] = _to_python(field, values[position], db)
        return self.model.from_db(DEFAULT_DB_ALIAS, _names(self.model), values)

    def sql_insert(self, **values: Any) -> M:
        """Insert a row, whose id the database chooses."""
        db = connections[DEFAULT_DB_ALIAS]
        insert = _insert(self.model)
        row = [
            values.pop(field.attname) if field.attname in values else field.get_default()
            for field in insert.parameters
        ]
        assert not values, f"no such fields: {list(values)}"
        with db.cursor() as cursor:
            cursor.execute(insert.sql, insert.values(db, row))
            key = cursor.fetchone()[0] if db.vendor == "postgresql" else cursor.lastrowid
        return self.model.from_db(DEFAULT_DB_ALIAS, _names(self.model), [key, *row])

    def sql_update(self, instance: M, *, if_unchanged: Names = (), **values: Any) -> bool:
        """Set fields in the row and on the instance.

        Does nothing and returns False if the row no longer has the instance's `if_unchanged`.
        """
        equal = {name: getattr(instance, name) for name in (*_key(self.model), *if_unchanged)}
        if is_changed := self._set("{0} = %s", values, equal):
            for name, value in values.items():
                setattr(instance, name, value)
        return is_changed

    def sql_add(self, amounts: Mapping[str, int], **equal: Any) -> bool:
        """Add amounts to a row's fields in the database, safely beside other writers."""
        return self._set("{0} = {0} + %s", amounts, equal)

    def _set(self, assignment: str, values: Mapping[str, Any], equal: Mapping[str, Any]) -> bool:
        db = connections[DEFAULT_DB_ALIAS]
        update = _update(self.model, assignment, tuple(values), tuple(equal))
        with db.cursor() as cursor:
            cursor.execute(update.sql, update.values(db, [*values.values(), *equal.values()]))
            return bool(cursor.rowcount)


def _to_python(field: "models.Field[Any, Any]", value: Any, db: BaseDatabaseWrapper) -> Any:
    if isinstance(value, datetime):
        # Only PostgreSQL stores the time zone.
        return value.replace(tzinfo=value.tzinfo or db.timezone) if settings.USE_TZ else value
    return None if value is None else field.to_python(value)


@cache
def _select(model: type[models.Model], equal: Names, for_update: bool) -> Statement:
    # Without its table, SQLite would take the name of a missing column for a string.
    # The alias is short, since Django scans the whole statement each time that it runs.
    columns, keys = _listed("t.{0}", _fields(model)), _named(model, equal)
    sql = f"SELECT {columns} FROM {_table(model)} t WHERE {_listed('{0} = %s', keys, ' AND ')}"
    return Statement(f"{sql} FOR UPDATE" if for_update else sql, keys)


@cache
def _insert(model: type[models.Model]) -> Statement:
    key, fields = _fields(model)[:1], _fields(model)[1:]
    sql = f"INSERT INTO {_table(model)} ({_listed('{0}', fields)}) VALUES ({_listed('%s', fields)})"
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        sql += _listed(" RETURNING {0}", key)
    return Statement(sql, fields)


@cache
def _update(model: type[models.Model], assignment: str, changed: Names, equal: Names) -> Statement:
    targets, keys = _named(model, changed), _named(model, equal)
    assignments, where = _listed(assignment, targets), _listed("{0} = %s", keys, " AND ")
    return Statement(f"UPDATE {_table(model)} SET {assignments} WHERE {where}", targets + keys)


def _fields(model: type[models.Model]) -> Fields:
    return tuple(field for field in model._meta.fields if field.concrete)


@cache
def _names(model: type[models.Model]) -> Names:
    return tuple(field.attname for field in _fields(model))


@cache
def _key(model: type[models.Model]) -> Names:
    return tuple(field.attname for field in model._meta.pk_fields)


@cache
def _converted(model: type[models.Model]) -> list[tuple[int, "models.Field[Any, Any]"]]:
    stored_as = (getattr(field, "target_field", field) for field in _fields(model))
    return [pair for pair in enumerate(stored_as) if not isinstance(pair[1], PLAIN_FIELDS)]


def _named(model: type[models.Model], names: Names) -> Fields:
    by_name = dict(zip(_names(model), _fields(model), strict=True), pk=model._meta.pk)
    return tuple(by_name[name] for name in names)


def _table(model: type[models.Model]) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(model._meta.db_table)


def _listed(pattern: str, fields: Fields, separator: str = ", ") -> str:
    quote = connections[DEFAULT_DB_ALIAS].ops.quote_name
    return separator.join(pattern.format(quote(field.column)) for field in fields)
