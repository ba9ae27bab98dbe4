import time
from datetime import timedelta

import pytest
from django.utils import timezone

from casino.accounts.models import Entry, Player
from casino.bridge import calls
from casino.bridge.models import Server, new_key
from tests.support import bridge_client
from tests.support.game import offer_on
from tests.support.linked import Guest, link_server, post


@pytest.fixture
def stake(guest):
    """Builds the request for a stake that the service would take."""
    address, hidden = offer_on(guest.reply["html"])
    return lambda **overrides: guest.account.request(address, hidden | {"stake": 10}, **overrides)


def assert_refused(response, status, cause):
    assert (response.status_code, response["Content-Type"]) == (status, "text/plain")
    assert cause in response.text
    assert (Player.objects.count(), Entry.objects.count()) == (1, 0)


@pytest.mark.parametrize("offset", [0, -100, 100])
def test_a_signed_request_within_the_time_limit_is_carried_out(stake, offset):
    assert post(*stake(time=int(time.time()) + offset)).status_code == 200
    assert Entry.objects.get().amount == -10


@pytest.mark.parametrize("offset", [-140, 140])
def test_a_stale_request_is_refused(stake, offset):
    assert_refused(post(*stake(time=int(time.time()) + offset)), 403, "clocks")


@pytest.mark.parametrize("signature", ["", "0" * 64, "ä"])
def test_a_request_without_the_right_signature_is_refused(stake, signature):
    assert_refused(post(stake()[0], signature), 403, "dbconnect.php")


def test_an_altered_request_is_refused(stake):
    body, signature = stake()
    assert_refused(post(body.replace(b"gold=1000", b"gold=9000"), signature), 403, "signature")


def test_one_servers_key_is_no_good_for_another(stake):
    other = link_server("Drachenhort")
    assert_refused(post(*stake(server=other.pk)), 403, "signature")
    assert_refused(post(*stake(server=other.pk + 1)), 403, "signature")


def test_a_new_key_ends_the_old_one_and_keeps_the_players(guest, server, stake):
    player = guest.player
    server.key = new_key()
    server.save()
    assert_refused(post(*stake()), 403, "signature")
    guest.account.key = server.key
    guest.click()
    assert guest.player == player


def test_a_server_that_is_switched_off_is_told_so(stake):
    Server.objects.update(is_active=False)
    assert_refused(post(*stake()), 403, "switched off")


def test_an_oversized_request_is_refused(stake):
    assert_refused(post(*stake(name="x" * calls.LARGEST_BODY)), 413, "16384 bytes")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("protocol", 2, "upgrade"),
        ("gold", "viel", "gold"),
        ("gold", "9" * 19, "gold"),
        ("acctid", -1, "acctid"),
        ("server", "", "server"),
        ("charset", "klingon", "klingon"),
    ],
)
def test_a_field_that_makes_no_sense_is_named(stake, field, value, cause):
    assert_refused(post(*stake(**{field: value})), 400, cause)


@pytest.mark.parametrize("file", [None, 2])
def test_a_file_that_checks_no_reply_is_told_to_upload_again(stake, file):
    assert_refused(post(*stake(file=file)), 400, "upload it again")


@pytest.mark.parametrize(
    ("charset", "sent", "read"),
    [
        ("ISO-8859-1", "Jörg".encode("cp1252"), "Jörg"),
        ("ISO-8859-1", "É“".encode("cp1252"), "É“"),
        ("ISO-8859-2", "Dvořák".encode("iso8859-2"), "Dvořák"),
        ("UTF-8", "Dvořák".encode(), "Dvořák"),
        ("UTF-8", "Jörg".encode("cp1252"), "J\ufffdrg"),
    ],
)
def test_a_name_is_read_in_the_servers_charset_and_no_other(server, charset, sent, read):
    assert Guest(server, charset=charset, name=sent).player.name == read


def test_a_field_that_a_later_page_adds_is_ignored(stake):
    assert post(*stake(mood="good")).status_code == 200


def test_a_replayed_request_stakes_nothing_more(stake):
    request = stake()
    assert [post(*request).json()["gold"] for _ in range(2)] == [-10, -10]
    assert Entry.objects.count() == 1


def test_the_endpoint_takes_only_posts(client, db):
    assert client.get(bridge_client.PATH).status_code == 405


def test_the_last_contact_is_kept_to_the_minute(guest):
    first = Server.objects.get().last_contact
    guest.click()
    assert Server.objects.get().last_contact == first

    Server.objects.update(last_contact=timezone.now() - timedelta(minutes=2))
    guest.click()
    assert Server.objects.get().last_contact > first
