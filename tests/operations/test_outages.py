import re
import resource
import time
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import OperationalError, connection
from django.utils.translation import gettext

from casino.accounts import ledger
from casino.config import database
from tests.operations.relay import Relay
from tests.support.gamblers import seated
from tests.support.game import offer_on
from tests.support.installs import free_port, url_of_test_database
from tests.support.players import PASSWORD, gold_of
from wuerfelkrieg.models import Match

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has this")
on_a_server = pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has no server")


def assert_friendly(status, page):
    assert status == 503
    assert page.headers["Retry-After"] == "5"
    assert gettext("Try again") in page.text


@pytest.fixture
def relay(transactional_db):
    with Relay((connection.settings_dict["HOST"], connection.settings_dict["PORT"])) as relay:
        yield relay


@pytest.fixture
def relayed_server(install_on_test_database, relay):
    return install_on_test_database.serve(DATABASE_URL=url_of_test_database(relay.port))


def test_play_resumes_after_the_database_was_locked(install_on_test_database, player):
    gambler = seated(install_on_test_database.serve(TEST_PATIENCE="2").url, player)
    with ledger.locked(player):
        page = gambler.click()
    assert_friendly(page.status, page)
    assert gambler.page.url in page.attributes("href")
    assert (gold_of(player), Match.objects.count()) == (500, 0)
    gambler.play_match()


@on_a_server
@pytest.mark.parametrize("statement", [rb"INSERT INTO .accounts_entry", rb"COMMIT"])
def test_a_stake_that_is_cut_off_halfway_leaves_nothing(relay, relayed_server, player, statement):
    gambler = seated(relayed_server.url, player)
    relay.cut_at = re.compile(statement)
    for page in (gambler.click(), gambler.click(), gambler.get("inn.php"), gambler.get("nowhere")):
        assert_friendly(page.status, page)
    assert gambler.get("healthz").status == 503
    assert gambler.get("static/casino/site.css").status == 200
    assert (gold_of(player), Match.objects.count()) == (500, 0)

    relay.mend()
    time.sleep(database.SECONDS_TRUSTED_WHEN_IDLE)
    gambler.play_match()
    assert gambler.get("healthz").text == "ok\n"
    assert "Traceback" not in relayed_server.output
    call_command("audit")


@on_a_server
def test_a_frozen_database_is_a_503_and_play_resumes(install_on_test_database, relay, player):
    through_relay = url_of_test_database(relay.port)
    server = install_on_test_database.serve(DATABASE_URL=through_relay, TEST_PATIENCE="1")
    gambler = seated(server.url, player)
    relay.freeze()
    page = gambler.click()
    assert_friendly(page.status, page)
    relay.mend()
    gambler.sit_down().play_match()
    call_command("audit")


@on_a_server
def test_nobody_notices_a_database_restart_at_a_quiet_time(relay, relayed_server, player):
    gambler = seated(relayed_server.url, player)
    gambler.play_match()
    relay.cut()
    time.sleep(database.SECONDS_TRUSTED_WHEN_IDLE)
    relay.mend()
    gambler.play_match()


def test_a_busy_thread_does_not_ask_whether_its_connection_lives(db):
    connection.ensure_connection()
    with (
        mock.patch.object(database.time, "monotonic", side_effect=[0, 0.5, 1.0, 1.5, 9]),
        mock.patch.object(connection, "is_usable", return_value=True) as asked,
    ):
        for _ in range(5):
            database.drop_connection_that_died_idle()
    assert asked.call_count == 1


@on_a_server
def test_a_database_that_is_away_stops_the_start_with_one_line(install, db):
    assert "DATABASE_URL" in install.refusal_to_serve(
        DATABASE_URL=url_of_test_database(free_port())
    )


@on_a_server
def test_required_tls_is_never_silently_left_out(install, db):
    show = "SHOW ssl" if connection.vendor == "postgresql" else "SELECT @@have_ssl"
    with connection.cursor() as cursor:
        cursor.execute(show)
        if cursor.fetchone()[0] in ("on", "YES"):
            pytest.skip("this server has TLS")
    line = install.refusal_to_serve(DATABASE_URL=f"{url_of_test_database()}?sslmode=require")
    assert "required" in line


@on_sqlite
def test_play_resumes_after_the_database_was_full(transactional_db, player_client, player):
    def stake():
        address, fields = offer_on(player_client.get("/wuerfelkrieg.php").text)
        return player_client.post(f"/{address}", fields | {"stake": 10})

    player_client.raise_request_exception = False
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count=1")  # as many as it has now
    try:
        for _ in range(200):
            if (response := stake()).status_code != 302:
                break
            # Made up for without a new row, so that it is a stake which finds no room.
            Match.objects.update(state=Match.State.LOST, open_for=None)
        assert_friendly(response.status_code, response)
        assert Match.objects.open_for(player) is None
        assert gold_of(player) == 500 - 10 * Match.objects.count()
        assert player.entries.count() == 1 + Match.objects.count()
    finally:
        connection.cursor().execute(f"PRAGMA max_page_count={2**30}")
    assert stake().status_code == 302


@on_sqlite
def test_the_health_check_fails_while_no_file_can_grow(client, db):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        response = client.get("/healthz")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (response.status_code, response.text) == (503, "disk full or read-only\n")
    assert client.get("/healthz").status_code == 200


@on_sqlite
def test_sqlite_has_a_commit_on_disk_before_it_returns(db):
    full = 2
    assert connection.cursor().execute("PRAGMA synchronous").fetchone() == (full,)
    assert connection.cursor().execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_an_outage_while_the_session_is_saved_is_not_blamed_on_the_visitor(client, player):
    save = Session.save

    def fail_on_update(session, **options):
        if options["force_update"]:
            raise OperationalError("database is locked")
        save(session, **options)

    with mock.patch.object(Session, "save", fail_on_update):
        response = client.post("/login.php", {"username": player.username, "password": PASSWORD})
    assert_friendly(response.status_code, response)


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (ZeroDivisionError, 500)])
def test_only_an_outage_is_a_503_and_it_links_to_no_other_site(player_client, error, status):
    player_client.raise_request_exception = False
    with mock.patch("wuerfelkrieg.ui.flow.respond", side_effect=error):
        response = player_client.post("/wuerfelkrieg.php", HTTP_REFERER="https://other.test/")
    assert response.status_code == status
    assert "other.test" not in response.text
