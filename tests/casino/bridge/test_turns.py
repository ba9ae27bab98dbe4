"""Each server's calls wait their turn. How long others wait is in benchmarks/stalls.py."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from io import BytesIO

import pytest

from casino.bridge import turns
from tests.support import bridge_client
from tests.support.installs import wait_until
from tests.support.linked import link_server


class FrozenService:
    """Holds each call of a player called Held, until it thaws."""

    def __init__(self):
        self.arrived, self.at_work, self.thawed = [], [], threading.Event()
        self.gate = turns.Turns(self)

    def __call__(self, environ, start_response):
        if b"login=Held" in environ["wsgi.input"].read():
            self.at_work.append(environ)
            self.thawed.wait(30)
        start_response("200 OK", [])

    def call(self, server, key, login="Held"):
        body, signature = bridge_client.Account(server, key, login=login).request()
        environ = {"PATH_INFO": bridge_client.PATH, "HTTP_BRIDGE_SIGNATURE": signature}
        environ |= {"CONTENT_LENGTH": len(body), "wsgi.input": BytesIO(body)}
        statuses = []
        self.arrived.append(login)
        self.gate(environ, lambda status, headers: statuses.append(status[:3]))
        return statuses[0]


@pytest.fixture
def servers(transactional_db, monkeypatch):
    monkeypatch.setattr(turns, "keys", {})
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 30)
    return link_server(), link_server("Rabenhorst")


def test_forty_players_who_click_during_a_stall_all_get_their_turn(servers):
    service, (one, _two) = FrozenService(), servers
    with ThreadPoolExecutor(120) as pool:
        calls = [pool.submit(service.call, one.pk, one.key) for _ in range(3 * 40)]
        wait_until(lambda: len(service.arrived) == len(calls))
        assert not wait(calls, timeout=2 * turns.SECONDS_BEFORE_REFUSAL).done
        service.thawed.set()
    assert {call.result() for call in calls} == {"200"}


def test_a_flood_is_refused_and_takes_no_turn_of_another_server(servers, monkeypatch):
    monkeypatch.setattr(turns, "MOST_CALLS", 12)
    service, (one, two) = FrozenService(), servers
    with ThreadPoolExecutor(32) as pool:
        # Half of them in the other server's name.
        flood = [pool.submit(service.call, server.pk, one.key) for server in (one, two) * 16]
        wait_until(lambda: sum(call.done() for call in flood) == 8)
        assert service.call(two.pk, two.key, "Alrik") == "200"
        assert len(service.at_work) == 2 * turns.MOST_AT_WORK
        service.thawed.set()
    assert [call.result() for call in flood].count("429") == 8


def test_a_call_that_php_has_given_up_on_is_not_carried_out(servers, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_WAIT_SECONDS", 0.05)
    service, (one, _two) = FrozenService(), servers
    with ThreadPoolExecutor(2) as pool:
        held = [pool.submit(service.call, one.pk, one.key) for _ in range(turns.MOST_AT_WORK)]
        wait_until(lambda: len(service.at_work) == len(held))
        assert service.call(one.pk, one.key, "Alrik") == "429"
        service.thawed.set()
    assert service.call(one.pk, one.key, "Alrik") == "200"
