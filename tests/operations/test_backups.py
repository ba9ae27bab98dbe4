import os
import shutil
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from casino.dicehall.purses import LedgerPurse
from tests.support.gamblers import newcomer
from tests.support.game import offer_on, start_match
from tests.support.installs import Install
from tests.support.players import gold_of
from tests.support.programs import require
from wuerfelkrieg import seeds
from wuerfelkrieg.models import Match


def succeed(install, *arguments):
    result = install.manage(*arguments)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def refusal(install, *arguments):
    result = install.manage(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def query(file, sql):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql).fetchall()


def seal_offered_to(gambler):
    return offer_on(gambler.page.text)[1]["hash"]


@pytest.fixture
def backup(install, migrated_database):
    return shutil.copyfile(migrated_database, install.folder / "backup.sqlite3")


def test_a_running_install_goes_back_in_time_without_its_known_seeds(install, live):
    server = install.serve()
    playing, waiting = newcomer(server.url, "Alrik"), newcomer(server.url, "Boron")
    seals = [seal_offered_to(playing), seal_offered_to(waiting)]
    stake_on_known_seed = waiting.next_move()
    playing.click()
    succeed(install, "backup", "monday #1?.sqlite3")
    playing.play_match()
    waiting.play_match()
    assert all(seal in playing.page.text + waiting.page.text for seal in seals)

    said = succeed(install, "restore", "monday #1?.sqlite3")

    assert waiting.send(*stake_on_known_seed).gold == 500
    for gambler in (playing, waiting):
        assert gambler.sit_down().page.gold == 500
        assert seal_offered_to(gambler) not in seals
        gambler.play_match()
    succeed(install, "audit")
    [kept] = install.data_dir.glob("before-restore-*")
    assert str(kept) in said
    assert query(kept, "SELECT count(*) FROM wuerfelkrieg_match WHERE open_for_id IS NULL") == [
        (2,)
    ]


def test_a_backup_made_during_play_restores_on_a_new_machine(install, live, tmp_path_factory):
    gambler, enough = newcomer(install.serve().url), threading.Event()
    gambler.play_match()
    query(live, "UPDATE wuerfelkrieg_table SET payout_percent = 400")  # lest the purse run dry
    gambler.sit_down()

    def play():
        while not enough.is_set():
            assert gambler.click().status == 200

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            succeed(install, "backup", "copy")
        finally:
            enough.set()
        playing.result()
    [copy] = install.folder.glob("copy*")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert query(copy, "PRAGMA journal_mode") == [("delete",)]

    elsewhere = Install(tmp_path_factory.mktemp("elsewhere"))
    succeed(elsewhere, "restore", copy)
    succeed(elsewhere, "audit")
    assert query(elsewhere.data_dir / live.name, "SELECT count(*) FROM wuerfelkrieg_match") > [(1,)]


def test_a_backup_of_an_older_schema_is_migrated_and_itself_left_alone(install, live, backup):
    install.manage("migrate", "marias", "zero", DATABASE_URL=f"sqlite:///{backup}")
    assert not query(backup, "SELECT 1 FROM sqlite_master WHERE name = 'marias_sheet'")
    before = backup.read_bytes()
    succeed(install, "restore", backup)
    succeed(install, "migrate", "--check")
    assert backup.read_bytes() == before


def test_a_destroyed_database_is_not_backed_up_but_can_be_restored(install, live, backup):
    live.write_bytes(b"ashes" * 1000)
    refusal(install, "backup", backup)
    succeed(install, "restore", backup)
    succeed(install, "audit")
    [kept] = install.data_dir.glob("before-restore-*")
    assert kept.read_bytes() == b"ashes" * 1000


def from_another_program(file):
    file.unlink()
    query(file, "CREATE TABLE bookmarks (url)")


def from_the_future(file):
    query(file, "INSERT INTO django_migrations VALUES (999, 'accounts', '0999_new', '2099-01-01')")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "No such file"),
        (lambda file: file.write_bytes(b""), "not a file that `backup` wrote"),
        (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-40_960] + b"x" * 40_960), "damaged"),
        (from_another_program, "other program"),
        (from_the_future, "newer version"),
    ],
)
def test_a_wrong_file_is_refused_and_changes_nothing(install, live, backup, spoil, cause):
    spoil(backup)
    before = live.read_bytes()
    assert cause in refusal(install, "restore", backup)
    assert live.read_bytes() == before
    assert {file.name for file in install.data_dir.iterdir()} == {live.name, "secret_key", "static"}


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("data/casino.sqlite3", "live database"),
        ("data/secret_key", "not an earlier backup"),
        ("data", "not an earlier backup"),
        ("no/such/folder", "No such file"),
    ],
)
def test_a_backup_overwrites_nothing_but_a_backup(install, live, target, cause):
    assert cause in refusal(install, "backup", target)


def test_a_backup_from_the_wrong_data_folder_does_not_replace_a_good_one(install, backup):
    assert "CASINO_DATA_DIR" in refusal(install, "backup", backup)


@pytest.mark.any_database
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has no server")
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_other_databases_are_sent_to_their_own_tools(command, tmp_path):
    with pytest.raises(CommandError, match="after_restore"):
        call_command(command, tmp_path / "file")


def test_after_restore_refunds_and_reseeds_once_on_any_database(install_on_test_database, player):
    start_match(player, stake=50)
    known = seeds.next_hash(LedgerPurse(player))
    for _ in range(2):
        succeed(install_on_test_database, "after_restore")
    assert (gold_of(player), Match.objects.get().state) == (500, Match.State.VOID)
    assert seeds.next_hash(LedgerPurse(player)) != known
    call_command("audit")


@pytest.mark.parametrize("has_log", [False, True])
def test_a_read_only_folder_can_be_audited_and_rescued_but_not_served(install, live, has_log):
    server = install.serve()
    newcomer(server.url).play_match()
    server.kill()
    if not has_log:
        query(live, "PRAGMA wal_checkpoint")  # closing it then removes the log
    for file in [*install.data_dir.iterdir(), install.data_dir]:
        file.chmod(0o500 if file.is_dir() else 0o400)
    if os.geteuid() == 0:
        install.program = (require("setpriv"), "--bounding-set=-dac_override", *install.program)

    assert "players: 2" in succeed(install, "audit")
    succeed(install, "backup", "rescued.sqlite3")
    assert query(install.folder / "rescued.sqlite3", "SELECT count(*) FROM wuerfelkrieg_match") == [
        (1,)
    ]
    assert "CASINO_DATA_DIR" in install.refusal_to_serve()
