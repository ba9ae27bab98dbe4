"""Reads what the real mariadb-dump writes."""

import pytest

from tests.support import mariadb
from tests.support.programs import require

from .support import SAMPLES, sample_accounts, without_lines

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]


@pytest.fixture(scope="module")
def server():
    for program in mariadb.PROGRAMS:
        require(program)
    with mariadb.running_mariadb() as server:
        server.execute(b"CREATE DATABASE logd")
        for name in ["097-latin1.sql", "routines.sql"]:
            server.execute((SAMPLES / name).read_bytes(), "logd")
        yield server


@pytest.mark.parametrize(
    "arguments",
    [
        "logd",
        "logd accounts",
        "--all-databases",
        "--databases --add-drop-database --routines --events logd",
        "--compact logd",
        "--skip-opt logd",
        "--skip-extended-insert --skip-comments logd",
        "--skip-quote-names --complete-insert logd",
        "--no-create-info --complete-insert logd",
        "--single-transaction --no-autocommit --order-by-primary logd",
        "--replace logd",
        "--insert-ignore --delayed-insert logd",
        "--default-character-set=latin1 logd",
        "--flush-privileges --system=users --all-databases",
    ],
)
def test_the_usual_options_give_the_same_accounts(arguments, server, read):
    dump = server.run("mariadb-dump", *arguments.split())

    assert without_lines(read(dump)) == sample_accounts()


@pytest.mark.parametrize(
    "arguments",
    [
        "--hex-blob --default-character-set=binary logd",
        "--default-character-set=latin1 --skip-set-charset logd",
        "--compatible=ansi logd",
        "--compatible=mysql323 logd",
        "--compatible=postgresql logd",
    ],
)
def test_latin1_that_is_not_declared_needs_its_charset_named(arguments, server, read, refusal):
    dump = server.run("mariadb-dump", *arguments.split())

    assert "it reads 'Jörg' with --charset cp1252" in refusal(dump)
    assert without_lines(read(dump, codec="cp1252")) == sample_accounts()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--no-data logd", "has no rows"),
        ("--no-create-info logd", "--complete-insert"),
        ("--xml logd", "expected SQL, but found '<?xml"),
        ("logd accounts_output", "there is no accounts table"),
    ],
)
def test_a_dump_without_readable_accounts_is_refused(arguments, cause, server, refusal):
    assert cause in refusal(server.run("mariadb-dump", *arguments.split()))


@pytest.mark.parametrize("option", ["--opt", "--hex-blob", "--default-character-set=latin1"])
def test_every_byte_and_utf8_in_a_latin1_table_survive(option, server, read):
    name = bytes(range(128)) + "Jörg Ärger".encode()
    server.execute(
        b"""CREATE OR REPLACE TABLE odd (login text, password blob, gold int, name text, b blob,
                                         flag bit(8), twice int AS (gold * 2)) CHARSET latin1;
            INSERT INTO odd VALUES ('a', 'hash', 7, 0x%s, 0x%s, 39, DEFAULT);"""
        % (name.hex().encode(), bytes(range(256)).hex().encode()),
        "logd",
    )

    (account,) = read(server.run("mariadb-dump", option, "logd", "odd"), "odd")

    assert (account.name, account.password_hash, account.gold) == (name.decode(), "hash", 7)
