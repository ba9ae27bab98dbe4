"""Whatever arrives, the player is told why, and no coin moves twice."""

import pytest
from django.test import Client

from casino.accounts.models import Entry
from tests.support.game import (
    action_on,
    load_dice,
    offer_on,
    play_match,
    shown_gold,
    start_match,
    table,
)
from tests.support.players import gold_of, make_player, set_gold
from wuerfelkrieg.models import Match


@pytest.mark.parametrize(
    ("stake", "cause"),
    [
        ("11", "does not play for 11 gold"),
        ("1000", "your purse holds only 500"),
        ("0", "at least 1 gold"),
        ("-10", "at least 1 gold"),
        ("zehn", "“zehn” is not a whole number"),
        ("10.5", "not a whole number"),
        ("9" * 50, "not a whole number"),
        ("8" * 5000, "far too long"),
        ("<b>", "“&lt;b&gt;” is not"),
        ("", "Choose a stake"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_stake_is_refused_with_its_cause_and_keeps_word_and_seal(seat, player, stake, cause):
    before = offer_on(seat.open())
    assert cause in seat.stake(stake, word="Klee")
    assert 'name="word" value="Klee"' in seat.html
    assert offer_on(seat.html) == before
    assert (gold_of(player), Match.objects.count()) == (500, 0)


def test_a_word_that_is_too_long_charges_nothing(seat, player):
    seat.open()
    assert "at most 40 characters" in seat.stake(10, word="x" * 41)
    assert gold_of(player) == 500


def test_a_stake_sent_twice_is_charged_once(seat, player):
    address, hidden = offer_on(seat.open())
    seat.post(address, stake=50, **hidden)
    assert "Nothing more was staked" in seat.post(address, stake=50, **hidden)
    assert action_on(seat.html)
    assert gold_of(player) == 450


def test_an_offer_from_the_back_button_or_an_old_tab_charges_nothing(seat, player):
    load_dice(player, "OOO")
    address, hidden = offer_on(seat.open())
    seat.stake(50)
    seat.finish()
    assert "out of date" in seat.post(address, stake=50, **hidden)
    assert gold_of(player) == 450


def test_another_players_seal_is_no_offer(seat, player):
    seat.open()
    assert "out of date" in seat.stake(10, hash=load_dice(make_player("Bertil"), "PPP"))
    assert gold_of(player) == 500


def test_a_payout_changed_since_the_offer_charges_nothing(seat, player):
    seat.open()
    table(payout_percent=150)
    assert "payout has just changed" in seat.stake(10)
    assert "a win pays 15" in seat.html
    assert gold_of(player) == 500


@pytest.mark.parametrize("op", ["roll", "finish"])
def test_a_round_sent_twice_is_rolled_once(seat, player, op):
    match = start_match(player)
    address = action_on(seat.open(), op)
    seat.roll()
    assert "already been thrown" in seat.post(address)
    assert len(Match.objects.get(pk=match.pk).rounds) == 1


def test_the_winning_roll_sent_twice_is_paid_once(seat, player):
    start_match(player, 50, "PPP")
    address = action_on(seat.open(), "finish")
    seat.post(address)
    assert "You win the pot: 100 gold" in seat.post(address)
    assert shown_gold(seat.html) == gold_of(player) == 550


@pytest.mark.parametrize("number", ["", "0", "2", "-1", "x", "9" * 30])
def test_a_roll_must_name_the_next_round(seat, player, number):
    match = start_match(player)
    seat.post(f"wuerfelkrieg.php?op=roll&match={match.pk}&round={number}")
    assert action_on(seat.html).endswith("round=1")


def test_reading_a_page_never_stakes_or_rolls(seat, player):
    address, hidden = offer_on(seat.open())
    seat.open(f"{address}&stake=10&hash={hidden['hash']}")
    assert not Match.objects.exists()
    start_match(player)
    seat.open(action_on(seat.open()))
    seat.open(action_on(seat.html, "finish"))
    assert Match.objects.get().throws == ""


def test_the_back_button_asks_again_and_finds_the_newer_match(seat, player):
    old, new = play_match(player), start_match(player)
    assert f"match={new.pk}&" in action_on(seat.open(old.address))
    assert seat.response["Cache-Control"] == "no-store"


def test_another_players_match_can_be_neither_seen_nor_rolled(seat):
    theirs = start_match(make_player("Bertil"))
    roll = f"wuerfelkrieg.php?op=finish&match={theirs.pk}&round=1"
    for click in (lambda: seat.open(theirs.address), lambda: seat.post(roll)):
        assert "no match with that number" in click()
        assert seat.response.status_code == 404
    assert Match.objects.get().throws == ""


def test_a_post_without_its_csrf_token_changes_nothing(player):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player, "casino.accounts.backends.PlayerBackend")
    address, hidden = offer_on(client.get("/wuerfelkrieg.php").text)
    fields = {"stake": 10, **hidden}
    assert client.post(f"/{address}", fields).status_code == 403
    assert gold_of(player) == 500


def test_a_closed_table_takes_no_stake(seat, player):
    seat.open()
    table(is_open=False)
    assert "table is closed" in seat.stake(10)
    assert offer_on(seat.html) is None
    assert gold_of(player) == 500


def test_a_match_keeps_its_terms_whatever_the_admin_changes(seat, player):
    start_match(player, 50, "PPP")
    table(is_open=False, stakes="7", payout_percent=100, return_to="forest.php")
    seat.open()
    assert "You win the pot: 100 gold" in seat.finish()
    assert 'href="/casino.php"' in seat.html
    assert "table is closed" in seat.html
    assert gold_of(player) == 550


def test_gold_corrected_mid_match_is_neither_undone_nor_counted_twice(seat, player):
    start_match(player, 50, "PPP")
    seat.open()
    set_gold(player, 0)
    assert shown_gold(seat.finish()) == gold_of(player) == 100
    kinds = list(Entry.objects.order_by("number").values_list("kind", "amount"))
    assert kinds == [("start", 500), ("stake", -50), ("correction", -450), ("payout", 100)]


def test_after_a_change_of_payout_the_result_shows_the_new_terms_instead_of_again(seat, player):
    start_match(player, 100)
    table(payout_percent=150)
    assert "pays back" not in seat.open("wuerfelkrieg.php?op=rules")
    seat.open()
    assert "a win pays 150" in seat.finish()
    assert 'data-key="a"' not in seat.html
