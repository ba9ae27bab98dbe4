from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, Event

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.db.models import F

from gamblers import Gambler
from wuerfelkrieg.models import Match, NextSeed
from wuerfelkrieg.signals import match_closed


def at_once(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.parametrize(("to_win", "left"), [(True, 600), (False, 400)])
def test_a_match_moves_the_hosts_coins(gambler, to_win, left):
    gambler.stake(100, to_win=to_win)
    assert gambler.coins == gambler.shown_gold == 400
    gambler.send(gambler.button("finish"))
    assert gambler.coins == gambler.shown_gold == left


def test_a_repeated_click_moves_nothing(gambler):
    stake = gambler.offer(100)
    gambler.send(*stake)
    finish = gambler.button("finish")
    gambler.send(*stake)
    assert gambler.coins == 400
    for click in ([finish], [finish], stake):
        gambler.send(*click)
        assert gambler.coins == gambler.shown_gold == 600


def test_coins_spent_since_the_offer_cannot_be_staked(gambler):
    stake = gambler.offer(100)
    gambler.row.update(coins=F("coins") - 401)
    gambler.send(*stake)
    assert (gambler.coins, Match.objects.count()) == (99, 0)


@pytest.mark.skipif(not apps.is_installed("plain"), reason="its field allows neither")
@pytest.mark.parametrize("coins", [None, -30])
def test_an_empty_field_or_a_debt_buys_no_stake(gambler, coins):
    gambler.row.update(coins=coins)
    gambler.stake(10)
    assert (gambler.shown_gold, Match.objects.count()) == (coins or 0, 0)


@pytest.mark.skipif(apps.is_installed("bare"), reason="its purse sets no limit")
def test_no_stake_is_taken_whose_win_the_field_could_not_hold(gambler):
    kind = gambler.user._meta.get_field("coins").get_internal_type()
    _least, most = connection.ops.integer_field_range(kind)
    gambler.row.update(coins=most - 10)
    gambler.stake(50)
    assert (gambler.coins, Match.objects.count()) == (most - 10, 0)
    gambler.play(10)
    assert gambler.coins == most


def test_a_receiver_that_fails_undoes_the_close_which_can_then_be_repeated(gambler):
    def fail(match, purse, **signal):
        raise RuntimeError(f"{match.state} {match.winnings} {purse.gold}")

    gambler.stake(100)
    match_closed.connect(fail)
    try:
        with pytest.raises(RuntimeError, match="won 100 600"):
            gambler.send(gambler.button("finish"))
    finally:
        match_closed.disconnect(fail)
    assert gambler.coins == 400
    gambler.send(gambler.button("finish"))
    assert gambler.coins == 600


def test_a_payout_that_a_deadlock_rolls_back_is_paid_once(transactional_db, gambler):
    errors = [OperationalError(1213, "Deadlock found")]

    def fail_once(**signal):
        if errors:
            raise errors.pop()

    gambler.stake(100)
    match_closed.connect(fail_once)
    gambler.send(gambler.button("finish"))
    assert (errors, gambler.coins, gambler.shown_gold) == ([], 600, 600)


def test_a_user_with_an_open_match_can_be_deleted(gambler):
    other = Gambler("bo@example.org")
    for each in (gambler, other):
        each.play(10)
        each.stake(10)
    gambler.user.delete()
    assert [match.player for match in Match.objects.all()] == [other.user] * 2
    assert NextSeed.objects.get().player == other.user


def test_gold_moves_once_while_tabs_race_and_the_host_changes_the_same_field(
    transactional_db, gambler
):
    tabs = [gambler.client, gambler.new_tab(), gambler.new_tab()]
    outcomes, is_over = [True, False, True, True, False, True], Event()

    def click_in_every_tab(*click):
        replies = at_once(*(partial(tab.post, *click) for tab in tabs))
        assert sorted(reply.status_code for reply in replies) == [200, 200, 302]

    def play():
        try:
            for to_win in outcomes:
                click_in_every_tab(*gambler.offer(50, to_win=to_win))
                gambler.look()
                click_in_every_tab(gambler.button("finish"))
        finally:
            is_over.set()

    def pay_wages():
        paid = 0
        # Without a pause, SQLite would let nobody else write.
        while not is_over.wait(0.003):
            paid += gambler.row.update(coins=F("coins") + 1)
        return paid

    _, wages = at_once(play, pay_wages)
    assert wages > 0
    assert gambler.coins == 500 + wages + 4 * 50 - 2 * 50
    assert Match.objects.count() == len(outcomes)
