"""Writes made-up accounts as dumps in many styles, and reads them back."""

import contextlib
import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.logd.dumps import Account, DumpError

from .support import SAMPLES, without_lines

pytestmark = pytest.mark.slow
seeded = settings(derandomize=True, deadline=None, max_examples=120)

PIECES = [*"aZ 0äöüß€'\"`\\;,()#\n\r\0\x1a%_", "-- ", "/*", "*/", "NULL", "\nDELIMITER $\n"]
PIECES += ["');\nINSERT INTO `accounts` VALUES ('", "\n-- Dump completed\n"]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
accounts = st.builds(
    Account,
    line=st.just(0),
    acctid=st.integers(1, 2**32),
    login=texts,
    name=texts,
    password_hash=st.sampled_from(["", "0" * 32, "$2y$10$./abc"]),
    gold=st.integers(-(2**31), 2**32),
    gold_in_bank=st.integers(-(2**63), 2**63),
    locked=st.booleans(),
)
COLUMNS = ["acctid", "login", "name", "password", "gold", "goldinbank", "locked", "bio", "key_"]
TYPES = ["float unsigned", "decimal(9,2)", "enum('a,b','c)')", "text COMMENT 'it''s (so; ok'"]
MYSQLDUMP = {"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\r": r"\r", "\0": r"\0"}
OLD_PHPMYADMIN = {"\\": r"\\", "'": "''", "\r": r"\r", "\x1a": r"\Z"}


@st.composite
def dumps(draw, players):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    quote, escapes = pick("`", '"', ""), pick(MYSQLDUMP, OLD_PHPMYADMIN, None)
    encoding, declared = pick(("cp1252", "latin1"), ("utf-8", "utf8mb4"))
    comma, quoted_numbers = pick(",", ", ", " ,\n", ", /* ), */ ", ", -- '\n"), pick(True, False)
    newline = pick("\n", "\r\n") if escapes is MYSQLDUMP else "\n"
    table = quote + pick("", "lotgd_", "x") + "accounts" + quote
    columns = draw(st.permutations(COLUMNS))
    names = [quote + column + quote for column in columns]
    has_create, has_list = pick((True, True), (True, False), (False, True))
    verb = pick("INSERT INTO", "insert  ignore into", "REPLACE INTO", "INSERT DELAYED IGNORE INTO")

    def literal(value):
        if isinstance(value, int):
            return f"'{value:d}'" if quoted_numbers else f"{value:d}"
        if escapes is None and value:
            return "0x" + value.encode(encoding).hex()
        return "'" + value.translate(str.maketrans(escapes or {})) + "'"

    def row(player):
        fields = [player.acctid, player.login, player.name, player.password_hash, player.gold]
        fields += [player.gold_in_bank, player.locked, draw(texts), 0]
        return "(" + comma.join(literal(fields[COLUMNS.index(c)]) for c in columns) + ")"

    sql = f"/*!40101 SET NAMES {declared} */;\n"
    if encoding == "utf-8":
        sql = pick("", sql)
    if has_create:
        parts = [*(f"{name} {pick(*TYPES)}" for name in names), "PRIMARY KEY (acctid, login)"]
        sql += f"CREATE TABLE {pick('', 'IF NOT EXISTS ')}{table} ({comma.join(parts)});\n"
    head = f"{verb} {table} {f'({comma.join(names)}) ' if has_list else ''}VALUES"
    size = pick(1, 2, 100)
    for start in range(0, len(players), size):
        sql += f"{head}{comma.join(map(row, players[start : start + size]))};\n"
        sql += f"INSERT INTO mail VALUES ({literal(draw(texts))});\n"
    content = sql.replace("\n", newline).encode(encoding)
    return pick(content, gzip.compress(content, mtime=0), b"\xef\xbb\xbf" + content)


@seeded
@given(players=st.lists(accounts, min_size=1, max_size=4), data=st.data())
def test_accounts_come_back_as_they_were_written(read, players, data):
    assert without_lines(read(data.draw(dumps(players)))) == players


WHOLE = (SAMPLES / "097-latin1.sql").read_bytes()
places = st.integers(0, WHOLE.index(b"-- Dump completed"))


@seeded
@given(length=places)
def test_a_dump_that_is_cut_anywhere_is_refused(refusal, length):
    assert refusal(WHOLE[:length])


@seeded
@given(place=places, removed=st.integers(0, 30), added=texts)
def test_a_damaged_dump_is_read_or_refused_and_never_crashes(read, place, removed, added):
    with contextlib.suppress(DumpError):
        assert read(WHOLE[:place] + added.encode() + WHOLE[place + removed :])
