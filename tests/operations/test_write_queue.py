"""No connection may commit or checkpoint without the queue's lock, or keep it afterwards."""

import sqlite3
import time
from contextlib import closing, suppress

import pytest
from django.contrib.auth.models import Group
from django.db import IntegrityError, OperationalError, connection, transaction

from casino.config import timeouts
from casino.config.queued_sqlite.base import queue_of
from wuerfelkrieg.db.snapshot import snapshot

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has this"),
    pytest.mark.django_db(transaction=True),
]


def is_queue_held():
    with closing(queue_of(connection.settings_dict["NAME"])) as other:
        try:
            other.acquire(deadline=0)
        except sqlite3.OperationalError:
            return True
    return False


def in_a_transaction():
    with transaction.atomic():
        Group.objects.create(name="Wirte")
        Group.objects.filter(name="Wirte").delete()


def refused():
    with suppress(IntegrityError):
        Group.objects.create(name=None)


def rolled_back():
    with suppress(IntegrityError), transaction.atomic():
        Group.objects.create(name=None)


WRITERS = {
    "insert": lambda: Group.objects.create(name="Wirte"),
    "update": lambda: Group.objects.update(name="Wirte"),
    "many": lambda: connection.cursor().executemany("DELETE FROM auth_group WHERE id = %s", [[0]]),
    "checkpoint": lambda: connection.cursor().execute("PRAGMA wal_checkpoint"),
    "transaction": in_a_transaction,
    "refused": refused,
    "rolled back": rolled_back,
}


@pytest.fixture
def no_patience_left():
    token = timeouts.request_arrival.set(time.monotonic() - timeouts.DATABASE_SECONDS)
    yield
    timeouts.request_arrival.reset(token)


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_step_of_a_write_runs_under_the_lock_which_is_free_afterwards(write):
    connection.ensure_connection()
    held = []

    def note_step():
        held.append(connection.queue is not None and connection.queue.is_held)

    # SQLite calls this between the instructions of a statement, up to the one that commits.
    connection.connection.set_progress_handler(note_step, 1)
    try:
        write()
    finally:
        connection.connection.set_progress_handler(None, 1)
    assert True in held
    assert False not in held
    assert not is_queue_held()


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_writer_who_gets_no_turn_gives_up_while_readers_go_on(write, no_patience_left):
    with closing(queue_of(connection.settings_dict["NAME"])) as other:
        other.acquire(deadline=0)
        with pytest.raises(OperationalError, match="locked"):
            write()
        with snapshot():
            assert not Group.objects.filter(name="Wirte").exists()


def test_waiting_for_another_program_counts_toward_the_same_patience(no_patience_left):
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            in_a_transaction()
        assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (0,)
    assert not is_queue_held()


def test_a_connection_that_closes_in_a_transaction_gives_up_its_turn():
    connection.cursor().execute("BEGIN IMMEDIATE")
    assert is_queue_held()
    connection.close()
    assert not is_queue_held()
