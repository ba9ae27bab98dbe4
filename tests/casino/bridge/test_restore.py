"""The service's database goes back in time while the LoGD server's does not."""

from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import transaction

from tests.support.linked import LOSS, Guest


@contextmanager
def history_that_gets_lost():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def repair():
    call_command("after_restore")


def test_a_cursor_ahead_of_the_ledger_is_refused_until_the_restore_is_repaired(guest):
    guest.play(100)
    with history_that_gets_lost():
        guest.play(50)
    response = guest.send()
    assert (response.status_code, "after_restore" in response.text) == (409, True)

    repair()
    guest.click()
    assert guest.gold == 1150
    guest.play(10)
    assert guest.gold == 1160


def test_a_player_who_has_not_been_back_since_the_backup_gets_what_is_due(guest):
    guest.stake(100)
    guest.finish(lost=True)
    repair()
    guest.click()
    assert guest.gold == 1100


@pytest.mark.parametrize("was_paid", [True, False])
def test_the_match_that_was_open_is_refunded(guest, was_paid):
    guest.stake(100, lost=not was_paid)
    repair()
    guest.click()
    assert guest.gold == 1000


def test_a_match_that_was_paid_out_since_is_not_refunded_as_well(guest):
    guest.stake(100)
    with history_that_gets_lost():
        guest.finish()
    repair()
    guest.click()
    assert guest.gold == 1100


def test_an_old_cursor_never_hides_new_entries_however_often_it_comes_back(guest):
    with history_that_gets_lost():
        guest.play(500)
        guest.play(500)
    old_row = replace(guest.account)
    repair()
    guest.play(100, LOSS)
    guest.play(10)
    assert guest.gold == 1910

    guest.account = old_row
    guest.click()
    assert guest.gold == 1910


def test_a_cursor_sleeps_through_two_restores(guest):
    guest.stake(100)
    guest.finish(lost=True)
    repair()
    repair()
    guest.click()
    assert guest.gold == 1100


def test_restoring_one_backup_twice_replays_nothing(guest):
    guest.play(100)
    with history_that_gets_lost():
        repair()
        guest.click()
    row_of_the_lost_epoch = replace(guest.account)
    repair()
    guest.play(50)
    guest.click()
    assert guest.gold == 1150

    guest.account = row_of_the_lost_epoch
    guest.click()
    assert guest.gold == 1150


@pytest.mark.parametrize("was_restored_before", [False, True])
def test_an_epoch_lost_without_a_repair_is_refused(guest, was_restored_before):
    if was_restored_before:
        repair()
    guest.play(100)
    with history_that_gets_lost():
        repair()
        guest.click()
    assert guest.send().status_code == 409


def test_a_player_whom_the_backup_does_not_know_starts_anew(server):
    with history_that_gets_lost():
        guest = Guest(server)
        guest.play(100)
    repair()
    guest.click()
    assert (guest.gold, guest.player.last_entry) == (1100, 0)


def test_the_admin_learns_whose_purse_was_adopted_and_which_refund_was_skipped(
    guest, caplog, capsys
):
    guest.stake(10, LOSS)
    with history_that_gets_lost():
        guest.finish()
        guest.stake(500)
    repair()
    guest.click()
    assert guest.gold == 490
    assert "has played since the backup" in caplog.text
    call_command("audit")
    told = capsys.readouterr().out
    assert "(Alrik@Eulenfels) had reached entry 3" in told
    assert "refunds not delivered: +10" in told
