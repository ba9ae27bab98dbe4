"""The service's database goes back in time while the LoGD server's does not."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from django.core.management import call_command

from casino.bridge.models import Server
from tests.support.linked import LOSS, Guest, book, history_that_gets_lost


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


def fetch_all(guest):
    """Day after day, with a lost reply on each."""
    for _day in range(10):
        guest.account.goldtoday = 0
        guest.click(lost=True)
        guest.click()
    return guest.gold


@pytest.mark.parametrize("is_in_the_backup", [True, False])
@pytest.mark.parametrize("visits_before_the_row", [0, 1, 2])
def test_any_older_row_gets_what_the_limit_held_back_once(
    guest, visits_before_the_row, is_in_the_backup, audit
):
    guest.account.goldaday, rows = 1000, []
    book(guest, 5000)
    with history_that_gets_lost():
        if not is_in_the_backup:
            book(guest, 500)
        for _visit in range(3):
            rows.append(replace(guest.account))
            guest.account.goldtoday = 0
            guest.click()
    repair()
    guest.click()
    assert audit() == []
    guest.account = rows[visits_before_the_row]
    assert fetch_all(guest) == (6500 if visits_before_the_row and not is_in_the_backup else 6000)
    assert audit() == []


def test_a_debt_stays_whole_when_the_limit_is_removed_before_a_restore(guest, audit):
    guest.account.gold, guest.account.goldaday = 1000, 1000
    book(guest, -3000)
    with history_that_gets_lost():
        guest.click()
        guest.account.goldaday = None
        guest.click()
    repair()
    guest.account.gold += 5000
    assert fetch_all(guest) == 3000
    assert audit() == []


def visit_under_1_2_0(guest, paid, later):
    """Book and store what that release did when the limit split a sum, and return the row."""
    book(guest, -later, later, kind="put_off")
    player = guest.player
    position = f"{player.identity.server.epoch}.{player.last_entry - 1}"
    guest.account.cursor = f"{player.identity.token}.{position}.{'pm'[later < 0]}{abs(later)}"
    guest.account.gold += paid
    return replace(guest.account)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("restore", ["none", "keeps the entries", "loses the entries"])
def test_gold_that_1_2_0_put_off_is_paid_once(guest, sign, restore, audit):
    guest.account.goldaday = 300
    book(guest, sign * 900)
    with history_that_gets_lost() if restore == "loses the entries" else nullcontext():
        stored = visit_under_1_2_0(guest, sign * 300, sign * 600)
    if restore != "none":
        repair()
    for guest.account in replace(stored), stored:
        assert fetch_all(guest) == 1000 + sign * 900
    assert audit() == []


@pytest.mark.parametrize("restores_since", [0, 1])
def test_gold_that_1_2_0_booked_again_after_a_restore_is_paid_once_to_any_row(
    guest, restores_since, capsys
):
    guest.account.goldaday, epoch = 1000, Server.objects.get().epoch
    book(guest, 5000)
    rows = [replace(guest.account)]
    with history_that_gets_lost():
        rows += [visit_under_1_2_0(guest, 1000, later) for later in (4000, 3000)]
    repair()
    guest.account = replace(rows[1])
    book(guest, 4000, kind="put_off", reference=f"epoch:{epoch}")
    rows.append(visit_under_1_2_0(guest, 1000, 3000))
    for _ in range(restores_since):
        repair()
    for guest.account in rows:
        assert fetch_all(guest) == 6000
    call_command("audit")
    assert "+4000 gold that 1.2.0 booked again" in capsys.readouterr().out
