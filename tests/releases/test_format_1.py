"""What commit 2961f13 stored opens whole. The tests share an install, but no player."""

import re
from collections import Counter
from pathlib import Path

import pytest
from django.db import connection

from tests.operations.test_backups import succeed
from tests.support.gamblers import Gambler, newcomer
from tests.support.game import offer_on
from tests.support.installs import ROOT
from tests.support.linked import words_of
from tests.support.logd import Host, Visitor
from tests.support.old_installs import OldInstall, assert_all_rows_kept, connected_to, loaded

pytestmark = [pytest.mark.slow, pytest.mark.django_db, pytest.mark.xdist_group(__name__)]
DATA = Path(__file__).with_name("data") / "1" / "site"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), loaded(tmp_path_factory.mktemp("old"), DATA) as install:
        install.migrate()
        install.serve_and_download()
        yield install


def schema_of(database):
    """Without the names of indexes and constraints, which tell of their history."""
    look, schema = database.introspection, Counter()
    with database.cursor() as cursor:
        for table in look.table_names(cursor):
            # MariaDB's display size is that of the rows.
            columns = look.get_table_description(cursor, table)
            columns = [column._replace(display_size=0) for column in columns]
            # Loaded from a dump, MariaDB keeps a key's index that it would otherwise have dropped.
            constraints = [
                (rule["columns"], rule["foreign_key"]) if rule["foreign_key"] else rule
                for rule in look.get_constraints(cursor, table).values()
            ]
            schema.update(f"{table}: {part}" for part in [*columns, *constraints])
    return schema


def test_every_row_is_kept(upgraded):
    after = dict(upgraded.after)
    placements = {row["table_id"]: row for row in after["dicehall_placement"]}
    after["wuerfelkrieg_table"] = [placements[t["id"]] | t for t in after["wuerfelkrieg_table"]]
    assert_all_rows_kept(upgraded.before, after)
    assert len(after["wuerfelkrieg_match"]) == 6


def test_the_schema_is_that_of_a_fresh_install(upgraded):
    with connected_to(upgraded.database) as database:
        assert schema_of(database) == schema_of(connection)


def test_the_tables_keep_their_terms(upgraded):
    placements = upgraded.after["dicehall_placement"]
    assert {(row["counts_game_days"], row["gold_a_level"]) for row in placements} == {(False, None)}
    assert {bool(table["allows_duels"]) for table in upgraded.after["wuerfelkrieg_table"]} == {
        False
    }


def test_the_open_match_plays_on_in_the_old_session_and_counts_in_the_records(upgraded):
    player = upgraded.still_logged_in("Jörg").sit_down()
    assert (player.page.gold, player.is_in_a_match) == (600, True)
    for _ in range(3):
        player.click()
    assert (player.page.gold, player.outcome) == (790, "won")
    assert "/keller.php" in player.page.attributes("href")
    fame = words_of(player.get("wuerfelkrieg.php?op=fame&period=all").text)
    assert re.search(r"Jörg\s+290\b", fame)
    assert "Klee ☘" in player.get("wuerfelkrieg.php?op=check&match=1").text
    for op in ("rules", "matches", "luck"):
        assert player.get(f"wuerfelkrieg.php?op={op}&table=fass").status == 200
    assert "/forum/" in player.get("wuerfelkrieg.php?table=forum").attributes("href")
    assert player.get("wuerfelkrieg.php?table=eulenfels").status == 404
    player.sit_down().play_match()
    newcomer(player.url, "Neuling").play_match()
    assert "The books add up" in succeed(upgraded, "audit")


def test_the_linked_player_plays_on_with_the_file_of_1_2_0_and_a_new_one(upgraded, tmp_path):
    url, logd = upgraded.servers[-1].url, upgraded.outside["logd"]

    def play_a_match():
        before, (address, hidden) = visitor.gold, offer_on(visitor.walk_in().html)
        visitor.open(address, hidden | {"stake": 10}).press("finish")
        assert visitor.gold == before + (10 if "You win the pot" in visitor.words else -10)

    with Host(tmp_path).running() as host:
        host.empty("0.9.7")
        host.write("dbconnect.php", logd["dbconnect.php"])
        host.write("navs.php", '<?php addnav("Play", "wuerfelkrieg.php");')
        host.upload_release(url, 1)
        visitor = Visitor(host, **logd["account"])
        assert (visitor.gold, visitor.press("finish").gold) == (1150, 1350)
        assert visitor.way_back == "inn.php"
        play_a_match()
        succeed(upgraded, "link_logd", "Eulenfels", f"--url={url}", f"--out={tmp_path}")
        play_a_match()
        assert host.log == ""
    assert "The books add up" in succeed(upgraded, "audit")


def test_a_moderator_keeps_their_rights_and_gains_none(upgraded):
    moderator = upgraded.still_logged_in("Büttel")
    expected = {
        "accounts/player/3/gold/": 200,
        "accounts/player/3/password/": 200,
        "wuerfelkrieg/match/": 200,
        "wuerfelkrieg_records/report/": 200,
        "wuerfelkrieg/table/": 403,
        "accounts/entry/": 403,
    }
    pages = {address: moderator.get(f"admin/{address}") for address in expected}
    assert {address: page.status for address, page in pages.items()} == expected
    assert not any("login" in page.url for page in pages.values())


def test_the_admin_opens_every_table_match_place_player_and_server(upgraded):
    admin = upgraded.still_logged_in("Wirtin")
    for app, model in [
        ("wuerfelkrieg", "table"),
        ("wuerfelkrieg", "match"),
        ("places", "place"),
        ("accounts", "player"),
        ("bridge", "server"),
    ]:
        for row in upgraded.before[f"{app}_{model}"]:
            address = f"admin/{app}/{model}/{row['id']}/change/"
            page = admin.get(address)
            assert (page.status, page.url) == (200, admin.url + address)


def test_the_sheet_and_the_report_download_as_before_and_the_shared_link_opens(upgraded):
    for name, (_address, text) in upgraded.outside["downloads"].items():
        before, now = (
            [line.split(";") for line in csv.splitlines()]
            for csv in (text, upgraded.downloads[name])
        )
        # New columns may follow the old ones.
        assert [cells[: len(before[0])] for cells in now] == before
    assert "Šárka" in Gambler(upgraded.servers[-1].url).get(upgraded.outside["sheet_link"]).text


def test_an_imported_player_logs_in_and_a_second_import_brings_nobody_back(upgraded):
    assert Gambler(upgraded.servers[-1].url).log_in("Alrik", "geheim").gold == 1550
    books = succeed(upgraded, "audit")
    dump = ROOT / "tests/casino/logd/dumps/samples/097-latin1.sql"
    succeed(upgraded, "import_logd", dump, "--edition=0.9.7")
    assert succeed(upgraded, "audit") == books


@pytest.mark.skipif(connection.vendor != "sqlite", reason="backup files are SQLite's")
def test_a_backup_restores_with_its_open_matches_refunded(tmp_path):
    with OldInstall(tmp_path, DATA) as install:
        (tmp_path / "backup").write_bytes(install.dump)
        succeed(install, "restore", "backup")
        install.serve("--workers=1")
        player = install.still_logged_in("Jörg").sit_down()
        assert (player.page.gold, player.is_in_a_match) == (700, False)
        player.play_match()
        assert "The books add up" in succeed(install, "audit")
