import sys
from io import StringIO

import pytest
from django.core.management import CommandError
from django.db import connection

from casino.logd.passwords import MD5Hasher
from tests.support.players import make_player

from .support import dump_of, everything_stored, import_logd, purses, row

MIXED = dump_of(
    row("Alrik", 1, gold=1250, bank=300),
    row("Wirt", 2),
    row("Gesperrt", 3, locked=1),
    row("Zwilling", 4),
    row("zwilling", 5),
    row("Wache", 6, password=""),
)
SUMMARY = """\
line 3: 'Wirt' (acctid 2) is skipped: the name is taken
line 5: 'Zwilling' (acctid 4) is skipped: the name occurs more than once in the dump
line 6: 'zwilling' (acctid 5) is skipped: the name occurs more than once in the dump
line 7: 'Wache' (acctid 6) has no password; an admin can set one
Imported 3 players with 1,650 gold.
  1 locked, as on the old server
  1 without a password
Skipped 3 players.
  2: the name occurs more than once in the dump
  1: the name is taken
"""


def test_the_summary_counts_players_reasons_and_gold(run):
    make_player("Wirt")

    assert run(MIXED) == SUMMARY.splitlines()


def test_a_dry_run_reports_the_same_and_neither_hashes_nor_writes(run, monkeypatch):
    make_player("Wirt")
    before = everything_stored()
    monkeypatch.setattr(MD5Hasher, "adopt", None)

    summary = run(MIXED, "--dry-run")

    expected = SUMMARY.replace("Imported", "Would import").replace("Skipped", "Would skip")
    assert summary == [*expected.splitlines(), "This was a dry run: nothing was written."]
    assert everything_stored() == before


def test_a_file_cut_off_after_its_accounts_imports_nobody(refusal):
    message = refusal(dump_of(row("Alrik")) + "INSERT INTO mail VALUES ('Hallo")

    assert "dump.sql: line 3: the file is cut off" in message
    assert message.endswith("Nothing was imported.")


def test_one_of_several_tables_is_chosen_with_the_table_option(run, refusal):
    dump = dump_of(row("Alrik")) + dump_of(row("Mira"), table="test_accounts")
    assert "choose one with --table" in refusal(dump)

    run(dump, "--table", "test_accounts")

    assert purses() == {"Mira": 50}


def test_a_missing_file_is_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"nowhere\.sql: the file cannot be read: No such file"):
        import_logd(tmp_path / "nowhere.sql")


def test_a_database_without_tables_gets_advice(refusal, monkeypatch):
    monkeypatch.setattr(connection.introspection, "table_names", list)

    assert "Run the migrate command first" in refusal(MIXED)


class Terminal(StringIO):
    def isatty(self):
        return True


def test_a_terminal_shows_a_bar_for_reading_and_one_for_hashing(run, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())

    run(MIXED)

    reading, hashing = sys.stderr.getvalue().split("\n")[:2]
    assert "Reading the dump" in reading
    assert "100%" in reading
    assert "Hashing passwords" in hashing
    assert "25%" in hashing


@pytest.mark.parametrize(("stream", "options"), [(StringIO, []), (Terminal, ["--verbosity=0"])])
def test_a_log_file_or_a_quiet_run_gets_no_bar(stream, options, run, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())

    run(MIXED, *options)

    assert sys.stderr.getvalue() == ""
