"""Turns the rows of a dump's accounts table into `Account` objects."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from casino.logd.dumps.bans import FOR_GOOD, Bans
from casino.logd.dumps.charsets import readings
from casino.logd.dumps.completeness import require_ending
from casino.logd.dumps.files import Progress, read_chunks
from casino.logd.dumps.rows import Row
from casino.logd.dumps.statements import split_statements
from casino.logd.dumps.tables import accounts_and_bans
from casino.logd.dumps.tokens import as_bytes, as_integer
from casino.logd.passwords import Edition


@dataclass(frozen=True, slots=True)
class Account:
    line: int
    acctid: int
    login: str
    name: str  # with title and colour codes
    password_hash: str = field(repr=False)
    gold: int
    gold_in_bank: int  # negative for a debt
    locked: bool  # LoGD would never have let it in again
    ban_ends: datetime | None = None  # by the old server's clock, or FOR_GOOD
    other_logins: tuple[str, ...] = field(default=(), compare=False)  # as other runs may read it


def read_accounts(
    path: Path,
    table: str | None = None,
    progress: Progress | None = None,
    *,
    codec: str | None = None,
    edition: Edition | None = None,
) -> list[Account]:
    """Return every account in a dump. Raise DumpError if any part of it is unreadable."""
    statements = require_ending(split_statements(read_chunks(path, progress, codec)))
    rows, ban_rows = accounts_and_bans(statements, table)
    bans = Bans(ban_rows, edition, codec)
    return [_account(row, bans, codec) for row in rows]


def _account(row: Row, bans: Bans, codec: str | None) -> Account:
    login, name = row.text("login", codec, "strict"), row.text("name", codec, "strict")
    # A code that starts with "x" is for a forgotten password; any other for an unconfirmed address.
    unconfirmed = row.text("emailvalidation", codec)[:1] not in ("", "x")
    ban_ends = bans.end_for(row)
    if ban_ends and row.value("banoverride", as_integer):
        ban_ends = None
    return Account(
        line=row.line,
        acctid=row.value("acctid", as_integer),
        login=login,
        name=name,
        password_hash=row.text("password", codec).strip(),
        gold=row.value("gold", as_integer),
        gold_in_bank=row.value("goldinbank", as_integer),
        locked=row.value("locked", as_integer) != 0 or unconfirmed or ban_ends == FOR_GOOD,
        ban_ends=ban_ends,
        other_logins=tuple(readings(row.value("login", as_bytes), row.declared("login")) - {login}),
    )
