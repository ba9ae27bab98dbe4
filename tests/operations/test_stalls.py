"""Who has to wait for whom. How long they wait is in benchmarks/stalls.py."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO

import pytest

from casino.accounts import ledger
from casino.ops.lanes import Lanes
from tests.support.gamblers import seated
from tests.support.visitors import Visitor

HALF_A_FORM = (
    b"POST /language/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 11\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\nlanguage="
)


@pytest.mark.one_database
def test_a_player_plays_on_while_many_send_their_body_slowly(install_on_test_database, player):
    server = install_on_test_database.serve("--workers=1")
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        slow = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(100)]
        for sender in slow:
            sender.sendall(HALF_A_FORM)
        seated(server.url, player).play_match()
        slow[0].sendall(b"cs")
        assert b"django_language=cs" in slow[0].recv(4096)
    assert "Traceback" not in server.output


def test_pages_open_while_moves_wait_for_a_lock(install_on_test_database, player):
    server = install_on_test_database.serve("--workers=1")
    gambler = seated(server.url, player)
    move = gambler.next_move()
    with ThreadPoolExecutor(20) as pool:
        with ledger.locked(player):
            moves = [pool.submit(gambler.send, *move) for _ in range(20)]
            for address in ("healthz", "casino.php", "wuerfelkrieg.php") * 3:
                assert gambler.get(address).status == 200
            assert Visitor(server.url).get("login.php").status == 200
            assert not any(move.done() for move in moves)
        assert {move.result().status for move in moves} == {200}


def post(lanes, path, body=b"", **environ):
    environ |= {"REQUEST_METHOD": "POST", "PATH_INFO": path, "wsgi.input": BytesIO(body)}
    statuses = []
    lanes(environ, lambda status, headers: statuses.append(status))
    return statuses[0]


@pytest.mark.parametrize("path", ["/login.php", "/casino/create.php", "/admin/login/"])
def test_no_move_waits_for_a_password(path):
    is_hashing, may_finish = threading.Event(), threading.Event()

    def site(environ, start_response):
        if environ["PATH_INFO"] == path:
            is_hashing.set()
            may_finish.wait()
        start_response("200 OK", [])
        return BytesIO()

    lanes = Lanes(site)
    with ThreadPoolExecutor(10) as pool, ExitStack() as stack:
        stack.callback(may_finish.set)
        logins = [pool.submit(post, lanes, path) for _ in range(10)]
        is_hashing.wait()
        assert post(lanes, "/wuerfelkrieg.php") == "200 OK"
        assert not any(login.done() for login in logins)


def test_a_form_that_is_cut_off_reaches_no_view():
    lanes = Lanes(pytest.fail)
    assert post(lanes, "/wuerfelkrieg.php", b"stake=10", CONTENT_LENGTH="9") == "400 Bad Request"
