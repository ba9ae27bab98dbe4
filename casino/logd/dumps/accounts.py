"""The rows of the accounts table, as LoGD understands them."""

from dataclasses import dataclass, field
from pathlib import Path

from casino.logd.dumps.bans import Bans
from casino.logd.dumps.completeness import require_ending
from casino.logd.dumps.files import Progress, read_chunks
from casino.logd.dumps.literals import as_integer
from casino.logd.dumps.rows import Row
from casino.logd.dumps.statements import split_statements
from casino.logd.dumps.tables import accounts_and_bans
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
    locked: bool  # LoGD would not have let it in
    ban: str = ""  # "for good" or "until 2030-01-31"
    # These two tell of the file, and not of the account.
    is_guessed: bool = field(default=False, compare=False)
    other_logins: tuple[str, ...] = field(default=(), compare=False)  # as other runs may read it


def read_accounts(
    path: Path,
    table: str | None = None,
    progress: Progress | None = None,
    *,
    codec: str | None = None,
    edition: Edition | None = None,
) -> list[Account]:
    """Every account in a dump, once the whole file has proved readable. Raises DumpError."""
    statements = require_ending(split_statements(read_chunks(path, progress, codec)))
    rows, ban_rows = accounts_and_bans(statements, table)
    bans = Bans(ban_rows, edition)
    return [_account(row, bans, codec) for row in rows]


def _account(row: Row, bans: Bans, codec: str | None) -> Account:
    login, name = row.name("login", codec), row.name("name", codec)
    # A code that starts with "x" is for a forgotten password; any other for an unconfirmed address.
    unconfirmed = row.text("emailvalidation")[:1] not in ("", "x")
    ban = bans.term(row)
    if ban and row.value("banoverride", as_integer):
        ban = ""
    return Account(
        line=row.line,
        acctid=row.value("acctid", as_integer),
        login=login.text,
        name=name.text,
        password_hash=row.text("password").strip(),
        gold=row.value("gold", as_integer),
        gold_in_bank=row.value("goldinbank", as_integer),
        locked=row.value("locked", as_integer) != 0 or unconfirmed or bool(ban),
        ban=ban,
        is_guessed=login.is_guess or name.is_guess,
        other_logins=tuple(login.defaults - {login.text}),
    )
