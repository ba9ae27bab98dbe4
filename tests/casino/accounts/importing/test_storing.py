import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from casino.accounts import ledger
from casino.accounts.importing import storing
from casino.accounts.importing.plan import Reason, make_plan
from casino.accounts.models import Entry
from casino.logd.dumps import Account
from casino.logd.passwords import Edition, MD5Hasher
from tests.support.players import make_player

from .support import MD5, dump_of, purses, row


def plan_for(*logins):
    accounts = [Account(1, 1, login, "", MD5, 50, 0, locked=False) for login in logins]
    return make_plan(accounts, Edition.V097)


def elsewhere(function, *arguments):
    """Calls a function over a database connection of its own."""

    def call():
        try:
            return function(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


@pytest.mark.django_db(transaction=True)
def test_people_can_sign_up_during_the_hashing_and_keep_the_name():
    def meanwhile(done, total):
        if done == 1:
            elsewhere(make_player, "MIRA")

    done = storing.carry_out(plan_for("Alrik", "Mira"), meanwhile)

    assert purses() == {"Alrik": 50, "MIRA": 500}
    assert [(account.login, why) for account, why in done.skipped] == [("Mira", Reason.NAME_TAKEN)]
    assert done.gold == 50


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_bring_the_gold_once():
    plan = plan_for(*(f"Held {number}" for number in range(20)))
    both_have_hashed = threading.Barrier(2, timeout=30)

    def progress(done, total):
        if done == total:
            both_have_hashed.wait()

    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(elsewhere, storing.carry_out, plan, progress) for _ in range(2)]

    assert sorted(run.result().gold for run in runs) == [0, 1000]
    assert list(Entry.objects.values_list("amount", flat=True)) == [50] * 20


def test_a_name_taken_during_the_write_itself_costs_only_that_player(db, monkeypatch):
    stale_plans = [plan := plan_for("Alrik", "Mira")]
    make_player("Mira")
    sort_out = storing.sort_out
    monkeypatch.setattr(
        storing, "sort_out", lambda *args: stale_plans.pop() if stale_plans else sort_out(*args)
    )

    storing.carry_out(plan)

    assert purses() == {"Alrik": 50, "Mira": 500}


@pytest.mark.django_db(transaction=True)
def test_no_connection_and_so_no_lock_is_held_during_the_hashing():
    connections = []

    storing.carry_out(plan_for("Alrik"), lambda *_: connections.append(connection.connection))

    assert connections == [None]
    assert purses() == {"Alrik": 50}


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        (OperationalError("disk full"), "The database failed: disk full. Nothing was imported."),
        (KeyboardInterrupt(), "Interrupted. It is safe to run the import again."),
    ],
)
def test_a_failure_at_the_last_player_leaves_nothing(failure, message, refusal, monkeypatch):
    book = ledger.book

    def failing(player, *arguments):
        if player.username == "Mira":
            raise failure
        return book(player, *arguments)

    monkeypatch.setattr(ledger, "book", failing)

    assert refusal(dump_of(row("Alrik"), row("Mira", 2))) == message


def test_as_many_passwords_are_hashed_at_once_as_there_are_cores(db, monkeypatch):
    all_at_work = threading.Barrier(3, timeout=30)
    adopt = MD5Hasher.adopt

    def adopt_together(*arguments):
        all_at_work.wait()
        return adopt(*arguments)

    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(MD5Hasher, "adopt", adopt_together)

    assert storing.carry_out(plan_for("Alrik", "Jörg", "Mira")).gold == 150
