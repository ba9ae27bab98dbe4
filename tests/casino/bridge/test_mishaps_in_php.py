"""What real LoGD servers do to a page and its gold."""

import random

import pytest
from django.core.management import call_command
from django.db.models import Sum

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge.purse import MAX_GOLD
from tests.support.game import action_on, load_dice, offer_on
from tests.support.linked import LOSS, WIN
from tests.support.logd import Visitor
from wuerfelkrieg.models import Match


def lose_next_reply(wire):
    def lose(reply):
        wire.mend()
        return b""

    wire.on_reply = lose


def test_php_dies_after_the_call_and_the_player_reloads(visitor):
    address, hidden = offer_on(visitor.html)
    form = hidden | {"stake": 100, "hash": load_dice(visitor.player, WIN)}
    visitor.open(address, form, cookie="crash").open(address, form)
    assert (visitor.gold, Match.objects.count()) == (900, 1)

    visitor.press("roll", cookie="crash").press("roll")
    assert len(Match.objects.get().rounds) == 1
    visitor.press("finish", cookie="crash").press("finish")
    assert visitor.gold == 1100


def test_a_form_posted_twice_stakes_once(visitor):
    address, hidden = offer_on(visitor.html)
    form = hidden | {"stake": 100, "hash": load_dice(visitor.player, LOSS)}
    # The result page offers the same address again, so LoGD lets the old form through.
    visitor.open(address, form).press("finish").open(address, form)
    assert not visitor.was_bad_nav
    assert (visitor.gold, Match.objects.count()) == (900, 1)


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_two_browsers_click_together(visitor):
    finish = action_on(visitor.stake(100).html, "finish")
    slower = visitor.open(finish, cookie="hold").held_save()
    visitor.open(finish).change(**slower)
    assert visitor.walk_in().gold == 1100


@pytest.mark.parametrize("edition", ["1.x", "nb"])
def test_movements_that_cancel_out_still_write_the_gold_with_their_cursor(visitor, admin_user):
    ledger.correct(visitor.player, -100, reason="a fine", made_by=admin_user, form_id="1")
    first = visitor.walk_in(cookie="hold").held_save()
    ledger.correct(visitor.player, 100, reason="pardoned", made_by=admin_user, form_id="2")
    second = visitor.walk_in(cookie="hold").held_save()
    visitor.change(**first | second)
    assert visitor.walk_in().gold == 1000


def test_a_stake_whose_reply_was_lost_is_void_once_the_gold_is_in_the_bank(visitor, wire):
    lose_next_reply(wire)
    visitor.stake(100).follow("Back").change(gold=0)
    visitor.walk_in()
    assert "called off" in visitor.words
    assert (visitor.gold, Match.objects.get().state) == (0, "void")


def test_a_stake_whose_reply_was_lost_is_collected_while_it_is_covered(visitor, wire):
    lose_next_reply(wire)
    assert visitor.stake(100).gold == 1000
    assert visitor.follow("Try again").gold == 900
    assert visitor.press("finish").gold == 1100


def test_a_win_whose_reply_was_lost_is_shown_and_paid_at_the_next_try(visitor, wire):
    visitor.stake(100)
    lose_next_reply(wire)
    assert visitor.follow("Roll to the end").gold == 900
    assert visitor.follow("Try again").gold == 1100
    assert "You win the pot: 200 gold!" in visitor.words


def test_a_slow_popup_writes_back_its_old_row(visitor):
    old_row = visitor.row
    visitor.stake(100).press("finish").stake(50, LOSS).press("finish")
    visitor.row = old_row
    assert visitor.walk_in().gold == 1050


def test_a_played_stake_that_comes_back_uncovered_is_a_debt_that_blocks_play(visitor):
    old_row = visitor.row
    visitor.stake(100).press("roll")
    visitor.row = old_row | {"gold": 99}
    visitor.walk_in()
    assert "You owe the house 1 gold" in visitor.words
    assert ([label for label, _ in visitor.navs], visitor.gold) == (["Back"], 0)

    visitor.change(gold=1)
    assert visitor.walk_in().gold == 0
    assert visitor.press("finish").gold == 200


def test_a_lost_cursor_pays_no_old_win_again(visitor):
    visitor.stake(100).press("finish").change(donationconfig="")
    assert visitor.walk_in().gold == 1100


def test_the_next_owner_of_an_account_id_inherits_nothing(visitor, host):
    visitor.stake(100).press("finish", cookie="crash")
    heir = Visitor(host, acctid=visitor.acctid, login="Kunz", gold=50)
    assert (heir.gold, heir.player.username) == (50, "Kunz@Eulenfels")


def test_a_new_day_swallows_the_form_and_nothing_is_staked(visitor):
    visitor.change(newday=1)
    visitor.stake(100).follow("Continue")
    assert (visitor.gold, Match.objects.count()) == (1000, 0)
    assert visitor.stake(100).gold == 900


def test_the_dead_do_not_play_and_their_match_waits(visitor):
    visitor.stake(100).change(alive=0, gold=0)
    visitor.press("finish")
    assert "The dead don't play" in visitor.words
    assert (visitor.way_back, Match.objects.get().throws) == ("inn.php", "")

    visitor.change(alive=1)
    assert visitor.walk_in().press("finish").gold == 200


def test_a_stake_left_open_across_a_dragon_kill_is_forfeited(visitor):
    visitor.stake(1000).change(dragonkills=1, gold=50)
    visitor.press("finish")
    assert "forfeited" in visitor.words
    assert (visitor.gold, Match.objects.get().state) == (50, "forfeited")


def test_a_win_fills_the_purse_to_the_last_coin_that_fits(visitor):
    visitor.change(gold=MAX_GOLD - 100)
    assert visitor.stake(100).press("finish").gold == MAX_GOLD


@pytest.mark.parametrize(("edition", "seed"), [("0.9.7", 1), ("nb", 2), ("ds", 3)])
def test_after_any_run_of_mishaps_the_purse_is_its_start_plus_the_ledger(host, wire, seed):
    chance = random.Random(seed)
    # The bank is a column of the same row, and goes back in time with it.
    visitor = Visitor(host, gold=300, goldinbank=20_000)
    rows, seen = [visitor.row], set()

    def click(**trouble):
        offer = offer_on(visitor.html)
        if action_on(visitor.html):
            visitor.press(chance.choice(["roll", "finish"]), **trouble)
        elif offer and not Match.objects.filter(state="open").exists():
            visitor.stake(chance.choice([50, 100]), chance.choice([WIN, LOSS]), **trouble)
        else:
            visitor.walk_in(**trouble)

    def bank(keep):
        wealth = visitor.gold + int(visitor.row["goldinbank"])
        visitor.change(gold=keep, goldinbank=wealth - keep)

    for _ in range(150):
        [event] = chance.choices(
            ["click", "lost reply", "crash", "rollback", "two browsers", "bank"], [8, 2, 2, 1, 1, 2]
        )
        seen.add(event)
        if event == "rollback":
            visitor.row = chance.choice(rows[-12:])
        elif event == "bank":
            bank(chance.choice([0, 60, 300, 1000]))
        elif event == "two browsers":
            page = visitor.html
            click(cookie="hold")
            held = {} if visitor.was_bad_nav else visitor.held_save()
            visitor.html = page
            click()
            visitor.change(**held)
        elif event == "lost reply":
            lose_next_reply(wire)
            click()
            wire.mend()
        else:
            click(cookie=event)
        rows.append(visitor.row)

    bank(10_000)
    visitor.walk_in()
    ledger_sum = Entry.objects.aggregate(sum=Sum("amount"))["sum"]
    assert visitor.gold + int(visitor.row["goldinbank"]) == 20_300 + ledger_sum
    assert len(seen) == 6
    assert {"won", "lost"} <= set(Match.objects.values_list("state", flat=True))
    call_command("audit")
