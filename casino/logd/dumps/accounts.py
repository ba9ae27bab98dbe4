"""The rows of the accounts table, as LoGD understands them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from casino.logd.dumps import charsets
from casino.logd.dumps.completeness import require_ending
from casino.logd.dumps.errors import DumpError, excerpt
from casino.logd.dumps.files import Progress, read_chunks
from casino.logd.dumps.literals import as_bytes, as_integer
from casino.logd.dumps.statements import split_statements
from casino.logd.dumps.syntax import Row
from casino.logd.dumps.tables import find_accounts_table

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Account:
    line: int
    acctid: int
    login: str
    name: str  # with title and colour codes
    password_hash: str = field(repr=False)
    gold: int
    gold_in_bank: int  # negative for a debt
    locked: bool  # LoGD would not have let it in


def read_accounts(
    path: Path, table: str | None = None, progress: Progress | None = None
) -> list[Account]:
    """Every account in a dump, once the whole file has proved readable. Raises DumpError."""
    statements = require_ending(split_statements(read_chunks(path, progress)))
    return [_account(row, charset) for row, charset in find_accounts_table(statements, table).rows]


def _account(row: Row, charset: str) -> Account:
    def value(column: str, convert: Callable[[bytes], Value]) -> Value:
        literal = row.literals.get(column, b"NULL")
        try:
            return convert(literal)
        except ValueError as error:
            raise DumpError(f"{column} is {excerpt(literal)}, which is {error}", row.line) from None

    def text(column: str) -> str:
        return charsets.decode(value(column, as_bytes), charset)

    # A code that starts with "x" is for a forgotten password; any other for an unconfirmed address.
    unconfirmed = text("emailvalidation")[:1] not in ("", "x")
    return Account(
        line=row.line,
        acctid=value("acctid", as_integer),
        login=text("login"),
        name=text("name"),
        password_hash=text("password").strip(),
        gold=value("gold", as_integer),
        gold_in_bank=value("goldinbank", as_integer),
        locked=value("locked", as_integer) != 0 or unconfirmed,
    )
