"""What a server expects of a game, given what its clicks tell."""

from dataclasses import replace
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.db.models import F

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge.models import Identity
from casino.bridge.movements import Movement
from casino.dicehall.models import Placement
from tests.support.game import table
from tests.support.linked import LOSS, Guest
from wuerfelkrieg.models import Match

FAME = "wuerfelkrieg.php?op=fame"


def lines(reply, key):
    return [unquote(line) for line in reply[key]]


def test_a_player_is_in_the_news_once_a_day_in_varied_words(guest):
    days = []
    for _day in range(3):
        days.append([line for _ in range(3) for line in guest.play(250)["news"]])
        Identity.objects.update(news_on=F("news_on") - timedelta(days=1))
    assert [len(news) for news in days] == [1, 1, 1]
    assert len({news[0] for news in days}) == 3


def test_each_movement_is_logged_with_the_gold_that_it_tells_of(guest, admin_user):
    staked = guest.stake(100)
    number = Match.objects.get().pk
    assert lines(staked, "log") == [f"Würfelkrieg: staked 100 gold, match {number}"]
    assert guest.roll()["log"] == []
    guest.finish(lost=True)
    ledger.correct(guest.player, -5, reason="typo", made_by=admin_user, form_id="1")
    assert lines(guest.click(), "log") == [
        f"Würfelkrieg: was paid 200 gold for a win, match {number}",
        "Würfelkrieg: was charged 5 gold as a correction: typo",
    ]
    assert guest.click()["log"] == []


def test_a_duel_is_logged_by_its_number(english):
    refund = Entry(kind="refund", amount=1000, reference="duel:7")
    assert Movement(refund, None).log_line == "Würfelkrieg: got a stake of 1000 gold back, duel 7"


@pytest.mark.parametrize(
    ("counts_game_days", "day_seconds", "may_play"),
    [(True, 0, True), (True, 600, False), (False, 0, False), (True, "", False)],
)
def test_a_new_game_day_lifts_the_daily_limit(guest, counts_game_days, day_seconds, may_play):
    table("eulenfels", daily_limit=1)
    Placement.objects.update(counts_game_days=counts_game_days)
    guest.play()
    guest.account.extras = {"dayseconds": day_seconds}
    assert ('name="stake"' in guest.click()["html"]) is may_play


def test_a_stake_above_the_players_level_says_why_and_is_refused(guest):
    Placement.objects.update(gold_a_level=100)
    guest.account.extras = {"level": 1}
    guest.click()
    assert "250 gold Only from level 3." in " ".join(guest.words.split())
    guest.stake(250)
    assert (guest.gold, Match.objects.count()) == (1000, 0)
    guest.stake(100)
    assert guest.gold == 900


def test_an_account_without_a_level_has_no_cap(guest):
    Placement.objects.update(gold_a_level=1)
    guest.stake(250)
    assert guest.gold == 750


def test_the_hall_of_fame_follows_the_servers_rules(server, guest):
    other = Guest(server, acctid=2, login="Kunz", name="Kunz")
    guest.play()
    for ranked, is_shown in [(0, False), (1, True)]:
        guest.account.extras = {"ranked": ranked}
        guest.click()
        other.click(FAME)
        assert ("Alrik" in other.words) is is_shown


def test_an_admin_can_hide_a_player_from_the_hall_of_fame(server, guest, admin_client):
    other = Guest(server, acctid=2, login="Kunz", name="Kunz")
    guest.play()
    for action, is_shown in [("hide", False), ("show", True)]:
        chosen = {"action": action, "_selected_action": guest.player.pk}
        admin_client.post("/admin/bridge/identity/", chosen)
        other.click(FAME)
        assert ("Alrik" in other.words) is is_shown


def test_a_loss_in_a_lost_reply_is_told_until_a_reply_is_saved(guest):
    guest.stake(100, LOSS)
    guest.click("wuerfelkrieg.php?op=rules")
    guest.click()
    guest.finish(lost=True)
    guest.click(lost=True)
    guest.click()
    assert "You lost your last match 0:3, and with it 100 gold." in guest.words
    guest.click()
    assert "last match" not in guest.words


def test_a_result_that_was_seen_is_not_told_again(guest):
    guest.play(100, LOSS)
    assert "last match" not in guest.words
    guest.click()
    assert "last match" not in guest.words


def test_the_newer_row_after_an_older_one_is_no_second_dragon_kill(guest):
    older = replace(guest.account)
    guest.account.dragonkills = 1
    guest.stake(100)
    guest.roll()
    newer, guest.account = guest.account, older
    guest.click(lost=True)
    guest.click(lost=True)
    guest.account = newer
    guest.click()
    assert Match.objects.get().is_open


def test_a_loss_is_logged_once_even_if_its_reply_is_lost(guest):
    guest.stake(100, LOSS)
    guest.finish(lost=True)
    number = Match.objects.get().pk
    assert lines(guest.click(), "log") == [f"Würfelkrieg: lost the stake, match {number}"]
    assert guest.click()["log"] == []


def test_a_forfeited_match_is_logged(guest):
    guest.stake(100)
    guest.account.dragonkills = 1
    [line] = lines(guest.click(), "log")
    assert "lost 100 gold to a dragon kill, match" in line


def test_a_name_that_ends_in_a_backtick_keeps_the_colour_reset_in_the_news(guest):
    guest.account.name = "Alrik`"
    [line] = lines(guest.play(250), "news")
    assert "Alrik```0`2" in line
