"""Finds the accounts and their bans among a dump's statements and gathers their rows."""

import re
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field

from casino.logd.dumps import bans, syntax
from casino.logd.dumps.errors import DumpError, over_limit
from casino.logd.dumps.rows import Row
from casino.logd.dumps.statements import Statement
from casino.logd.dumps.syntax import TableName

REQUIRED_COLUMNS = ("login", "password", "gold")
COLUMNS = {*REQUIRED_COLUMNS, "acctid", "name", "goldinbank", "locked", "emailvalidation"}
COLUMNS |= {"banoverride", *bans.FILTERS.values()}
MAX_ROWS = 100_000
# What is kept takes several times as much memory. Tables and values count even if they are empty.
MAX_KEPT_BYTES, BYTES_A_TABLE, BYTES_A_VALUE = 40 * 2**20, 512, 16


@dataclass
class Table:
    name: TableName
    line: int
    columns: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    first_unread_line: int | None = None

    def __str__(self) -> str:
        return f"{str(self.name)!r} (line {self.line})"

    def all_rows(self) -> list[Row]:
        if self.first_unread_line:
            raise DumpError(
                f"these rows of {str(self.name)!r} come before its columns are named; "
                "move its CREATE TABLE above them",
                self.first_unread_line,
            )
        return self.rows


def accounts_and_bans(
    statements: Iterable[Statement], chosen: str | None = None
) -> tuple[list[Row], list[Row]]:
    """Return the rows of accounts and of bans. `chosen` names the accounts table, if needed."""
    search = _Search(chosen)
    for statement in statements:
        search.read(statement)
    accounts = search.result()
    return accounts.rows, search.bans_beside(accounts.name)


class _Search:
    def __init__(self, chosen: str | None) -> None:
        self.chosen = chosen
        self.tables: dict[TableName, Table] = {}
        self.database = ""
        self.charset = self.client_charset = ""
        self.kept_rows = self.kept_bytes = 0

    def read(self, statement: Statement) -> None:
        if syntax.INSERT.match(statement.text):
            self._insert(statement, syntax.insert_head(statement))
        elif head := syntax.CREATE_TABLE.match(statement.text):
            self._create(statement, head)
        elif head := syntax.USE.match(statement.text):
            self.database = syntax.unquote(head[1])
        elif head := syntax.SET_NAMES.match(statement.text):
            self.charset = self.client_charset = syntax.unquote(head[1]).lower()
        elif head := syntax.SET_CLIENT.match(statement.text):
            self.client_charset = syntax.unquote(head[1]).lower() if head[1] else self.charset

    def result(self) -> Table:
        named = [table for table in self.tables.values() if self._is_sought(table.name)]
        fitting = [table for table in named if not _missing(table.columns)]
        if len(fitting) > 1:
            raise DumpError(
                f"there are several accounts tables: {_listed(fitting)}; choose one with --table"
            )
        if not fitting:
            raise self._not_found(named)
        (table,) = fitting
        if not table.all_rows():
            raise DumpError(
                f"the table {str(table.name)!r} has no rows; "
                "the dump must hold its data as INSERT statements",
                table.line,
            )
        return table

    def bans_beside(self, accounts: TableName) -> list[Row]:
        """Return the bans with the same table prefix, as one database may hold several servers."""
        prefix = accounts.table.lower().rpartition("accounts")[0]
        for name, table in self.tables.items():
            if (name.database, name.table.lower()) == (accounts.database, f"{prefix}bans"):
                return table.all_rows()
        return []

    def _is_sought(self, name: TableName) -> bool:
        if self.chosen:
            return self.chosen in (name.table, str(name))
        return name.table.lower().endswith("accounts")

    def _table(self, statement: Statement, head: re.Match[bytes]) -> Table:
        name = syntax.table_name(head, self.database)
        if name not in self.tables:
            self.kept_bytes += BYTES_A_TABLE
            self._count_kept(name, statement.line)
            self.tables[name] = Table(name, statement.line)
        return self.tables[name]

    def _create(self, statement: Statement, head: re.Match[bytes]) -> None:
        table = self._table(statement, head)
        if table.rows:
            raise DumpError(
                f"the table {table} is created a second time; import one dump at a time",
                statement.line,
            )
        table.columns, _ = syntax.column_names(statement, head.end())
        self._count_kept(table.columns, statement.line)

    def _insert(self, statement: Statement, head: re.Match[bytes]) -> None:
        table = self._table(statement, head)
        is_sought = self._is_sought(table.name)
        if not (is_sought or table.name.table.lower().endswith("bans")):
            return
        listed, position = syntax.listed_columns(statement, head.end())
        if not table.columns:
            table.columns = listed
            self._count_kept(listed, statement.line)
        if _missing(table.columns) if is_sought else not table.columns:
            table.first_unread_line = table.first_unread_line or statement.line
            return
        if is_sought and listed and _missing(listed):
            raise DumpError(_lacks(table.name, listed), statement.line)
        columns, wanted = listed or table.columns, COLUMNS if is_sought else bans.COLUMNS
        for row in syntax.rows(statement, position, columns, wanted, self.client_charset):
            self.kept_rows += 1
            if self.kept_rows > MAX_ROWS:
                raise over_limit(f"{MAX_ROWS:,} accounts and bans", row.line)
            self._count_kept(row.literals.values(), row.line)
            table.rows.append(row)

    def _count_kept(self, values: Iterable[Sized], line: int) -> None:
        self.kept_bytes += sum(len(value) + BYTES_A_VALUE for value in values)
        if self.kept_bytes > MAX_KEPT_BYTES:
            raise over_limit(f"{MAX_KEPT_BYTES >> 20} MB of names and values to keep", line)

    def _not_found(self, named: list[Table]) -> DumpError:
        if not self.tables:
            return DumpError("there is no accounts table: the file holds no tables at all")
        if others := [table for table in self.tables.values() if not _missing(table.columns)]:
            advice = f"with --table you can choose {_listed(others)}"
        else:
            advice = "if the accounts are in another table, name it with --table"
        if not named:
            sought = f"table {self.chosen!r}" if self.chosen else "accounts table"
            return DumpError(
                f"there is no {sought} among {_listed(self.tables.values())}; {advice}"
            )
        table = named[0]
        if not table.columns:
            return DumpError(
                f"the columns of {str(table.name)!r} are not named; "
                "dump again with CREATE TABLE or with --complete-insert",
                table.line,
            )
        return DumpError(f"{_lacks(table.name, table.columns)}; {advice}", table.line)


def _missing(columns: list[str]) -> list[str]:
    return [column for column in REQUIRED_COLUMNS if column not in columns]


def _lacks(name: TableName, columns: list[str]) -> str:
    return f"the table {str(name)!r} has no column {' or '.join(_missing(columns))}"


def _listed(tables: Iterable[Table], most: int = 8) -> str:
    names = [str(table) for table in tables]
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
