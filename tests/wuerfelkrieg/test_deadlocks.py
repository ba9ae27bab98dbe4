"""A click that MariaDB rolls back, because it and another transaction wait for each other."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from unittest import mock

import pytest
from django.db import OperationalError, connection, transaction

from casino.accounts import ledger
from casino.accounts.models import Player
from tests.support.game import challenge, click, click_stake, play_duel
from tests.support.linked import Guest, link_server
from tests.support.players import gold_of, make_player
from wuerfelkrieg import play, stakes
from wuerfelkrieg.models import Table
from wuerfelkrieg.signals import duel_moved, match_closed
from wuerfelkrieg.ui.flow import MARIADB_DEADLOCK, MOST_TRIES

pytestmark = pytest.mark.django_db(transaction=True)
on_mariadb = pytest.mark.skipif(connection.vendor != "mysql", reason="only MariaDB locks gaps")


def deadlocked(player, act):
    """Hold the table, which the click needs, and ask for the player whom the click holds."""
    holds_the_player, check = Event(), stakes.check_stake

    def check_and_tell(*args):
        holds_the_player.set()
        return check(*args)

    def clicked():
        with closing(connection), mock.patch.object(stakes, "check_stake", check_and_tell):
            return act()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        # MariaDB rolls back the one that has written less.
        for number in range(100):
            Table.objects.update(opponent=f"Wirt {number}")
        outcome = pool.submit(clicked)
        assert holds_the_player.wait(30)
        ledger.refresh(Player.objects.get(pk=player.pk), for_update=True)
    return outcome.result()


@on_mariadb
def test_the_stake_is_taken_once(player, audit):
    screen = deadlocked(player, lambda: click_stake(player, 10))
    assert (screen.context["match"].stake, screen.notice, gold_of(player)) == (10, "", 490)
    assert audit() == []


@on_mariadb
def test_a_rematch_is_asked_for_once_though_its_transactions_are_nested(player, audit):
    last = play_duel(player, make_player("Rivalin"), "PPP", stake=10)
    deadlocked(player, lambda: click_stake(player, 10, op="challenge", after=last.pk))
    assert gold_of(player) == 480
    assert audit() == []


@on_mariadb
def test_receivers_hear_once_that_a_duel_is_taken(player, audit):
    duel, heard = challenge(make_player("Rivalin"), 10), []

    def hear(duel, **signal):
        heard.append(duel.state)

    duel_moved.connect(hear)  # weakly, so it ends with the test
    deadlocked(player, lambda: click(player, op="take", table="casino", duel=duel.pk))
    assert (heard, gold_of(player)) == (["taken"], 490)
    assert audit() == []


def test_a_linked_player_s_payout_that_is_rolled_back_is_paid_once(audit):
    guest = Guest(link_server())
    guest.stake(100)
    staked, errors = guest.gold, [OperationalError(MARIADB_DEADLOCK, "")]

    def fail_once(**signal):
        if errors:
            raise errors.pop()

    match_closed.connect(fail_once)
    guest.finish()
    guest.click()
    assert (errors, guest.gold) == ([], staked + 200)
    assert audit() == []


@on_mariadb
def test_a_host_s_own_transaction_is_not_carried_on_without_its_first_half(player):
    with pytest.raises(OperationalError):
        deadlocked(player, transaction.atomic(lambda: click_stake(player, 10)))
    assert gold_of(player) == 500


@pytest.mark.parametrize(("code", "tries"), [(MARIADB_DEADLOCK, MOST_TRIES), (2013, 1)])
def test_only_a_deadlock_is_tried_again_and_not_for_ever(player, code, tries):
    with (
        mock.patch.object(play, "stake", side_effect=OperationalError(code, "")) as stake,
        pytest.raises(OperationalError),
    ):
        click_stake(player, 10)
    assert stake.call_count == tries
