"""What commits 6dbf81b and c378984 stored opens whole. Tests share an install, but no player."""

from pathlib import Path

import pytest
from django.db import connection

from tests.operations.test_backups import succeed
from tests.releases import test_format_1 as earlier
from tests.support import bridge_client
from tests.support.gamblers import newcomer
from tests.support.game import action_on
from tests.support.old_installs import OldInstall, assert_all_rows_kept, loaded
from tests.support.visitors import Visitor
from wuerfelkrieg.models import Duel

pytestmark = [pytest.mark.slow, pytest.mark.django_db]
DATA = Path(__file__).with_name("data")
FORMATS = [pytest.param(name, marks=pytest.mark.xdist_group(f"format {name}")) for name in "23"]
DUELS = "wuerfelkrieg.php?op=duels"


@pytest.fixture(scope="module", params=FORMATS)
def data(request):
    return DATA / request.param / "site"


@pytest.fixture(scope="module")
def upgraded(data, tmp_path_factory, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), loaded(tmp_path_factory.mktemp("old"), data) as install:
        install.migrate()
        install.keep_duels_from_expiring()
        install.serve_and_download()
        yield install


def duel_in(install, **equal):
    [duel] = (row for row in install.before["wuerfelkrieg_duel"] if equal.items() <= row.items())
    return duel["id"]


def account_of(install, name):
    """A LoGD account as it was stored, on a server that has since uploaded the current file."""
    return bridge_client.Account(**install.outside["guests"][name] | {"extras": {}})


def click(install, account, address=DUELS):
    body, signature = account.request(address)
    headers = {bridge_client.HEADER: signature}
    answer = Visitor(install.servers[-1].url).open(bridge_client.PATH, body, headers)
    account.save(account.read(signature, answer.body, answer.headers[bridge_client.HEADER]))


def assert_put_off_gold_moves_once(install):
    """Of +2,500 and -2,500, a daily limit of 1,000 had let 1,000 through."""
    for name, gold in ("Ute", 7500), ("Veit", 2500):
        for row in name, f"{name}, a row earlier", name:
            account = account_of(install, row)
            for _day in range(4):
                account.goldaday, account.goldtoday = 1000, 0
                click(install, account)
            assert account.gold == gold, row


def test_every_row_is_kept(upgraded):
    # A name's look is worked out from the name, and a migration does that anew.
    players = [
        {column: value for column, value in row.items() if column != "look"}
        for row in upgraded.before["accounts_player"]
    ]
    assert_all_rows_kept(upgraded.before | {"accounts_player": players}, upgraded.after)
    assert {duel["state"] for duel in upgraded.after["wuerfelkrieg_duel"]} >= set(Duel.State)


test_the_schema_is_that_of_a_fresh_install = earlier.test_the_schema_is_that_of_a_fresh_install
test_the_admin_opens_everything = (
    earlier.test_the_admin_opens_every_table_match_place_player_and_server
)
test_downloads_and_the_shared_link_are_as_before = (
    earlier.test_the_sheet_and_the_report_download_as_before_and_the_shared_link_opens
)


def test_the_admin_opens_a_duel_in_every_state(upgraded):
    admin = upgraded.still_logged_in("Wirtin")
    for duel in upgraded.before["wuerfelkrieg_duel"]:
        assert duel["seed_hash"] in admin.get(f"admin/wuerfelkrieg/duel/{duel['id']}/change/").text


def test_the_open_match_plays_on_in_the_old_session(upgraded):
    player = upgraded.still_logged_in("Jörg").sit_down()
    assert (player.page.gold, player.is_in_a_match) == (650, True)
    for _ in range(3):
        player.click()
    assert (player.page.gold, player.outcome) == (850, "won")
    newcomer(player.url, "Neuling").play_match()


def test_duels_go_on_from_where_they_stood(upgraded):
    berta, curt, dora = (upgraded.still_logged_in(n).sit_down() for n in ("Berta", "Curt", "Dora"))
    assert [each.page.gold for each in (berta, curt, dora)] == [440, 400, 300]
    named, to_all = (duel_in(upgraded, state="offered", stake=stake) for stake in (50, 10))

    dora.send(action_on(dora.page.text, "finish"), {})
    curt.send(f"wuerfelkrieg.php?op=decline&duel={named}", {})
    taken = curt.send(f"wuerfelkrieg.php?op=take&duel={to_all}", {})
    curt.send(action_on(taken.text, "finish"), {})

    assert [each.get(DUELS).gold for each in (berta, curt, dora)] == [710, 390, 300]
    assert "The books add up" in succeed(upgraded, "audit")


def test_linked_players_get_the_duel_they_won_and_post_the_one_they_staked_on(upgraded):
    anna, sarka = (account_of(upgraded, name) for name in ("Anna", "Šárka"))
    click(upgraded, anna)
    click(upgraded, sarka)
    assert (anna.gold, sarka.gold) == (1100, 800)
    waiting = duel_in(upgraded, state="unconfirmed")
    click(upgraded, sarka, f"wuerfelkrieg.php?op=withdraw&duel={waiting}")
    assert sarka.gold == 900
    assert "The books add up" in succeed(upgraded, "audit")


def test_a_pot_that_was_won_while_away_counts_as_never_sent(upgraded):
    guests = upgraded.outside["guests"]
    sent = {row["acctid"]: row["in_transit"] for row in upgraded.after["bridge_identity"]}
    assert [sent[guests[name]["acctid"]] for name in ("Anna", "Šárka")] == [0, -100]


def test_gold_that_a_daily_limit_had_put_off_moves_exactly_once(upgraded):
    if "Ute" not in upgraded.outside["guests"]:
        pytest.skip("format 2 had no daily limit")
    assert_put_off_gold_moves_once(upgraded)
    assert "The books add up" in succeed(upgraded, "audit")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="backup files are SQLite's")
def test_a_backup_restores_with_its_open_matches_and_duels_refunded(tmp_path, data):
    with OldInstall(tmp_path, data) as install:
        (tmp_path / "backup").write_bytes(install.dump)
        succeed(install, "restore", "backup")
        install.serve("--workers=1")
        expected = {"Jörg": 750, "Berta": 600, "Curt": 400, "Dora": 400}
        gold = {name: install.still_logged_in(name).sit_down().page.gold for name in expected}
        assert gold == expected
        if "Ute" in install.outside["guests"]:
            assert_put_off_gold_moves_once(install)
        assert "The books add up" in succeed(install, "audit")
