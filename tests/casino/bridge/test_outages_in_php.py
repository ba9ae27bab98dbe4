"""When no good reply comes, the player gets a way back, and the admin a cause."""

import socket
import threading

import pytest

from casino.bridge import linking
from casino.bridge.models import Server
from tests.support.linked import link_server
from tests.support.logd import Host, Visitor
from wuerfelkrieg.models import Match


def assert_apology(visitor, cause, gold=1000):
    assert "Your gold is safe" in visitor.words
    assert "Idea and implementation: Morpheus" in visitor.words
    assert "<title>Würfelkrieg</title>" in visitor.html
    assert (visitor.way_back, visitor.gold) == ("inn.php", gold)
    [line] = visitor.host.log.splitlines()
    assert cause in line
    assert visitor.host.server.key not in line


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_the_service_is_down(host):
    # Bound, so that the port stays ours, but not listening.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host.server.service_url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        host.install(host.server, host.edition)
        visitor = Visitor(host)
    assert_apology(visitor, "is the service running?")
    assert "<title>Inn</title>" in visitor.follow("Back").html


def test_the_service_is_slow(visitor, wire):
    visitor.stake(100)
    given_up = threading.Event()
    wire.on_reply = lambda reply: given_up.wait(30) and reply
    visitor.press("finish")
    given_up.set()
    assert_apology(visitor, "did not answer within 3 seconds", gold=900)
    assert visitor.follow("Try again").gold == 1100


@pytest.mark.parametrize(
    ("dbconnect", "cause"),
    [
        ("", "dbconnect.php does not define WUERFELKRIEG_KEY"),
        ("define('WUERFELKRIEG_KEY', 'old');", "403 Forbidden: wrong signature"),
    ],
)
def test_the_key_is_missing_or_wrong(visitor, host, dbconnect, cause):
    host.write("dbconnect.php", f"<?php {dbconnect}")
    assert_apology(visitor.stake(100), cause)
    assert not Match.objects.exists()


def test_the_server_is_switched_off(visitor):
    Server.objects.update(is_active=False)
    assert_apology(visitor.stake(100), "switched off in the service's admin")


def test_the_address_is_not_the_service(visitor, wire):
    wire.on_request = lambda request: request.replace(b"POST /", b"POST /elsewhere/")
    assert_apology(visitor.stake(100), "404 Not Found: check the address")


def test_the_request_is_altered(visitor, wire):
    wire.on_request = lambda request: request.replace(b"gold=1000", b"gold=9000")
    assert_apology(visitor.stake(100), "changed on the way")
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda reply: reply.replace(b'"gold":-100', b'"gold":9999'), "not signed"),
        (lambda reply: reply.replace(b"Bridge-Signature", b"Other-Header"), "not signed"),
        (lambda reply: reply[:-50], "cut short"),
        (lambda reply: reply + b" " * 2_000_000, "over 1 MB"),
        (lambda reply: b"", "answered nothing"),
    ],
    ids=["altered", "unsigned", "cut short", "oversized", "empty"],
)
def test_the_reply_is_spoilt(visitor, wire, spoil, cause):
    cursor = visitor.cursor
    wire.on_reply = spoil
    assert_apology(visitor.stake(100), cause)
    assert visitor.cursor == cursor


def test_the_reply_to_an_earlier_win_is_played_back(visitor, wire):
    replies = []
    wire.on_reply = lambda reply: replies.append(reply) or reply
    visitor.stake(100).press("finish").stake(100)
    wire.on_reply = lambda reply: replies[1]
    assert_apology(visitor.press("finish"), "not signed for this request")


def test_the_way_back_from_an_outage_is_that_of_the_players_table(host):
    linking.set_table(host.server, "castle.php?op=hall", "nobles")
    host.install(host.server, "nb")
    visitor = Visitor(host).walk_in(table=1).stake(100)
    Server.objects.update(is_active=False)
    assert visitor.press("roll").way_back == "castle.php"
    assert visitor.walk_in(table=0).way_back == "inn.php"
    assert visitor.walk_in(table=1).way_back == "castle.php"


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.parametrize("disabled", ["fsockopen", "hash_hmac"])
def test_a_function_that_the_hoster_has_disabled_gives_the_apology(db, tmp_path, disabled):
    with Host(tmp_path).running(disable_functions=disabled) as host:
        host.server = link_server()
        host.install(host.server, "0.9.7")
        assert_apology(Visitor(host), f"the hoster has disabled {disabled}")
