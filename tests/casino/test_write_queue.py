from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from casino.config import write_queue

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has this")


def take_a_turn():
    with write_queue.turn():
        return "done"


def test_a_writer_waits_while_another_has_the_turn(monkeypatch):
    is_waiting = Event()
    monkeypatch.setattr(write_queue.time, "sleep", lambda seconds: is_waiting.set())
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(take_a_turn).result() == "done"
        assert not is_waiting.is_set()
        with write_queue.turn():
            # It gives up in the end, so that SQLite's time limit can lead to a 503.
            assert thread.submit(take_a_turn).result() == "done"
    assert is_waiting.is_set()
