"""Parses the four statements that matter: SET NAMES, USE, CREATE TABLE and INSERT."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from casino.logd.dumps.errors import DumpError, excerpt
from casino.logd.dumps.rows import Row
from casino.logd.dumps.statements import Statement
from casino.logd.dumps.tokens import GAP, LINE_COMMENT, NAME, QUOTED, repeated


def _pattern(template: bytes) -> re.Pattern[bytes]:
    """Compile a pattern in which a space stands for any white space and comments."""
    spaced = template.replace(b" ", GAP).replace(b"<name>", NAME)
    return re.compile(spaced, re.IGNORECASE | re.DOTALL)


TABLE = rb"(?:(?P<database><name>) \. )?(?P<table><name>)"
SET_NAMES = _pattern(rb"(?:/\*!\d+)? SET (?:NAMES|CHARACTER SET|CHARSET)\b (<name>)")
# mysqldump sets this around each CREATE TABLE, and then back to a @variable.
SET_CLIENT = _pattern(rb"(?:/\*!\d+)? SET character_set_client = (?:@|(<name>))")
USE = _pattern(rb"USE\b (<name>)")
CREATE_TABLE = _pattern(rb"CREATE (?:OR REPLACE )?TABLE (?:IF NOT EXISTS )?%s \(" % TABLE)
INSERT = _pattern(rb"INSERT|REPLACE")
INSERT_HEAD = _pattern(
    rb"(?:INSERT|REPLACE) (?:(?:LOW_PRIORITY|DELAYED|HIGH_PRIORITY|IGNORE|INTO)\b )*+"
    + TABLE
    + rb"(?= (?:\(|(?:VALUES?|SET|SELECT|PARTITION)\b))"
)
OPENING = _pattern(rb" \(")
VALUES = _pattern(rb" VALUES?\b")
COMMA = _pattern(rb" ,")
END_OF_ROWS = _pattern(rb" (?:\Z|ON DUPLICATE KEY\b)")
SPACE = _pattern(rb" ")
FIRST_NAME = _pattern(rb"<name>")
# An item of a list in brackets, up to its next bracket or comma. It stops at an open comment, since
# searching for the end of each would take quadratic time.
ITEM_PART = re.compile(
    repeated(rb"""[^'"`(),/#-]++""", QUOTED, LINE_COMMENT, rb"/\*.*?\*/", rb"/(?!\*)|-"), re.DOTALL
)
NOT_COLUMNS = set(b"CHECK CONSTRAINT FOREIGN FULLTEXT INDEX KEY PRIMARY SPATIAL UNIQUE".split())
MAX_COLUMNS = 4096  # as in MySQL


class TableName(NamedTuple):
    database: str
    table: str

    def __str__(self) -> str:
        return f"{self.database}.{self.table}" if self.database else self.table


def unquote(name: bytes) -> str:
    quote = name[:1]
    if quote in b"`\"'":
        name = name[1:-1].replace(quote * 2, quote)
    return name.decode(errors="replace")


def table_name(head: re.Match[bytes], current_database: str) -> TableName:
    database = unquote(head["database"]) if head["database"] else current_database
    return TableName(database, unquote(head["table"]))


def insert_head(insert: Statement) -> re.Match[bytes]:
    """Match an INSERT up to its table's name. Refuse one without, which might hold accounts."""
    if head := INSERT_HEAD.match(insert.text):
        return head
    raise _unexpected("INSERT INTO, a table and its rows", insert, 0)


def column_names(statement: Statement, start: int) -> tuple[list[str], int]:
    """The columns that are defined or listed in the bracket before `start`, and where it ends."""
    items, end = _list_items(statement, start)
    names = (FIRST_NAME.match(_text_of(statement, item)) for item in items)
    return [unquote(n[0]).lower() for n in names if n and n[0].upper() not in NOT_COLUMNS], end


def listed_columns(insert: Statement, start: int) -> tuple[list[str], int]:
    """The column list that an INSERT may have after the table's name, and where it ends."""
    opening = OPENING.match(insert.text, start)
    return column_names(insert, opening.end()) if opening else ([], start)


def rows(
    insert: Statement, start: int, columns: list[str], wanted: Collection[str], charset: str
) -> Iterator[Row]:
    """The rows of an INSERT whose VALUES follow `start`."""
    places = {column: place for place, column in enumerate(columns) if column in wanted}
    line, counted_to = insert.line, 0
    position = _expect(VALUES, "VALUES", insert, start)
    while True:
        position = _expect(OPENING, "a row", insert, position)
        line += insert.text.count(b"\n", counted_to, position)
        counted_to = position
        items, position = _list_items(insert, position)
        if len(items) != len(columns):
            raise DumpError(f"a row has {len(items)} values for {len(columns)} columns", line)
        literals = {name: _text_of(insert, items[place]) for name, place in places.items()}
        yield Row(literals, line, charset)
        if END_OF_ROWS.match(insert.text, position):
            return
        position = _expect(COMMA, "a comma or a semicolon", insert, position)


def _list_items(statement: Statement, start: int) -> tuple[list[slice], int]:
    """Where the items stand in the bracket that opens before `start`, and where it ends."""
    items: list[slice] = []
    position, depth = start, 0
    while len(items) < MAX_COLUMNS:
        position = _expect(ITEM_PART, "a value", statement, position)
        mark = statement.text[position : position + 1]
        if mark not in (b",", b"(", b")"):
            raise _unexpected("a closing bracket", statement, position)
        position += 1
        if mark == b"(":
            depth += 1
        elif depth:
            depth -= mark == b")"
        else:
            items.append(slice(start, position - 1))
            if mark == b")":
                return items, position
            start = position
    raise _unexpected("a closing bracket", statement, position)


def _text_of(statement: Statement, item: slice) -> bytes:
    return statement.text[_expect(SPACE, "a value", statement, item.start) : item.stop].rstrip()


def _expect(pattern: re.Pattern[bytes], what: str, statement: Statement, position: int) -> int:
    if found := pattern.match(statement.text, position):
        return found.end()
    raise _unexpected(what, statement, position)


def _unexpected(what: str, statement: Statement, position: int) -> DumpError:
    position = _expect(SPACE, what, statement, position)
    rest = statement.text[position : position + 80]
    found = excerpt(rest) if rest else "the end of the statement"
    line = statement.line + statement.text.count(b"\n", 0, position)
    return DumpError(f"expected {what}, but found {found}", line)
