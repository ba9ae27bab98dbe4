import json
from dataclasses import replace
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.accounts import ledger
from casino.bridge import linking
from casino.bridge.purse import MAX_GOLD
from casino.places.models import BigWin
from tests.support.game import action_on, offer_on, table
from tests.support.linked import LOSS, Guest, link_server, words_of
from wuerfelkrieg.models import Match, NextSeed


def state():
    return Match.objects.latest("pk").state


def correct(guest, amount, admin):
    ledger.correct(guest.player, amount, reason="test", made_by=admin, form_id=str(amount))


def test_no_die_is_rolled_until_the_cursor_confirms_the_stake(guest):
    unsaved = guest.stake(100, lost=True)
    guest.click(action_on(unsaved["html"], "finish"))
    assert (Match.objects.get().throws, guest.gold) == ("", 900)
    guest.finish()
    assert guest.gold == 1100


def test_a_stake_counts_gold_that_is_still_on_its_way(guest):
    guest.account.gold = 100
    guest.stake(100)
    address, hidden = offer_on(guest.finish(lost=True)["html"])
    guest.click(address, hidden | {"stake": 250})
    assert "your purse holds only 200" in guest.words
    assert "hands you 200 gold" in guest.words


def test_only_the_unplayed_stake_is_void_when_an_older_one_is_uncovered_too(guest):
    cursor = guest.account.cursor
    guest.play(100, LOSS)
    guest.stake(50)
    guest.account.cursor, guest.account.gold = cursor, 20
    guest.click()
    assert (state(), guest.gold) == ("void", 0)
    assert "You owe the house 80 gold" in guest.words


def test_an_admins_correction_is_delivered_or_owed(guest, admin_user):
    correct(guest, 50, admin_user)
    guest.click()
    assert guest.gold == 1050

    address, hidden = offer_on(guest.reply["html"])
    correct(guest, -2000, admin_user)
    guest.click(address, hidden | {"stake": 10})
    assert (guest.gold, Match.objects.count()) == (0, 0)
    assert "collects 1050 gold that you still owed it. You owe the house 950 gold" in guest.words


@pytest.mark.parametrize(("gold", "matches"), [(MAX_GOLD - 100, 1), (MAX_GOLD - 99, 0)])
def test_a_stake_is_taken_only_if_its_win_fits_32_bits(guest, gold, matches):
    guest.account.gold = gold
    guest.stake(100)
    assert Match.objects.count() == matches
    assert ("could not hold the win" in guest.words) == (not matches)


def test_a_win_waits_while_the_purse_is_too_full(guest):
    guest.stake(100)
    guest.account.gold = MAX_GOLD - 1
    guest.finish()
    assert "too full for your 199 gold" in guest.words
    guest.stake(10)
    assert (guest.gold, Match.objects.count()) == (MAX_GOLD, 1)

    guest.account.gold = 0
    guest.click()
    assert guest.gold == 199


def test_a_dragon_kill_voids_a_stake_that_was_never_paid(guest):
    guest.stake(10, lost=True)
    guest.account.gold, guest.account.dragonkills = 50, 1
    guest.click()
    assert (state(), guest.gold) == ("void", 50)


def test_a_dragon_kill_before_the_stake_forfeits_nothing(guest):
    guest.account.dragonkills = 1
    guest.play(100)
    assert state() == "won"


def test_fewer_dragon_kills_are_a_restored_database_and_forfeit_nothing(server):
    guest = Guest(server, dragonkills=12)
    guest.stake(100)
    guest.account.dragonkills = 11
    guest.finish()
    assert state() == "won"


def test_a_row_from_before_the_dragon_kill_forfeits_nothing(guest):
    old_row = replace(guest.account)
    guest.account.dragonkills = 1
    guest.stake(100)
    guest.roll()
    guest.account = old_row
    guest.click()
    guest.finish()
    assert (state(), guest.gold) == ("won", 1100)


def test_a_form_cannot_reach_a_table_that_the_address_does_not_name(guest, server):
    linking.set_table(server, "castle.php", "nobles")
    _address, hidden = offer_on(guest.reply["html"])
    guest.click(form=hidden | {"op": "stake", "table": "nobles", "stake": 10})
    assert not Match.objects.exists()
    assert guest.navs["B?Back"] == "inn.php"


@pytest.mark.parametrize(("stake", "lines"), [(100, 0), (250, 1)])
def test_a_win_is_news_from_the_tables_threshold_on_and_only_on_its_server(guest, stake, lines):
    assert len(guest.play(stake)["news"]) == lines
    assert not BigWin.objects.exists()


def test_news_is_told_once_with_the_gold_that_it_tells_of(guest):
    guest.account.name = "`%100% Jörg"
    guest.stake(500)
    old_row = replace(guest.account)
    guest.finish(lost=True)
    news = [unquote(line) for line in guest.click()["news"]]
    assert [("`&`%100 Jörg`0`2" in line, "`^500`2 gold" in line) for line in news] == [(True, True)]
    assert guest.click()["news"] == []

    guest.account = old_row
    assert (guest.click()["gold"], guest.reply["news"]) == (1000, [])


def test_no_reply_holds_a_seed_that_is_still_secret(guest):
    replies = [guest.stake(100), guest.roll(), guest.click()]
    seed = Match.objects.get().seed
    assert seed not in json.dumps(replies)
    result = guest.finish()["html"]
    assert seed in words_of(result)
    assert NextSeed.objects.get().seed not in result


def test_a_page_brings_its_own_styles_and_loads_nothing(guest):
    table("eulenfels", opponent="`$Rotbart")
    html = guest.stake(100)["html"]
    assert ".wk-felt{" in html
    assert ".lc-ff0000{color:#ff0000;}" in html
    assert not any(load in html for load in ("src=", "url(", "<link", "@import"))


def test_a_page_of_long_matches_leaves_the_skin_room_in_a_64_kb_column(guest):
    for _ in range(10):
        guest.play(10, "PODPOP")
    html = guest.click("wuerfelkrieg.php?op=matches")["html"]
    assert 'rel="next"' in html
    assert len(html) < 50_000


def test_the_hall_of_fame_holds_only_the_servers_own_players(guest):
    guest.play(100)
    stranger = Guest(link_server("Drachenhort"), name="Kunz")
    stranger.play(10)
    stranger.click("wuerfelkrieg.php?op=fame")
    assert ("Kunz" in stranger.words, "Alrik" in stranger.words) == (True, False)


def test_a_latin_1_server_gets_a_lucky_word_with_any_letter(server):
    guest = Guest(server, charset="ISO-8859-1")
    assert '<form accept-charset="UTF-8"' in guest.reply["html"]
    address, hidden = offer_on(guest.reply["html"])
    guest.click(address, hidden | {"stake": 10, "word": "štěstí".encode()})
    assert Match.objects.get().word == "štěstí"


def test_a_roll_in_the_middle_of_a_match_takes_five_statements(guest):
    guest.stake(100)
    guest.roll()
    with CaptureQueriesContext(connection) as queries:
        guest.roll()
    assert Match.objects.get().tally.won == 2
    assert len(queries) <= 5


def test_a_lucky_word_never_becomes_a_link_that_logd_allows(guest):
    address, hidden = offer_on(guest.reply["html"])
    guest.click(address, hidden | {"stake": 11, "word": "wuerfelkrieg.php?table=nobles"})
    assert "table=nobles" in guest.reply["html"]
    assert guest.reply["links"] == [address]


def test_trying_again_after_a_stake_timed_out_shows_its_match(guest):
    guest.stake(100, lost=True)
    guest.click(offer_on(guest.reply["html"])[0])
    assert "Your match is still under way" in guest.words
    assert "Choose a stake" not in guest.words


@pytest.mark.parametrize("op", ["", "rules", "matches", "luck", "fame", "check"])
def test_the_rules_that_a_page_does_not_use_are_left_out_whole(guest, op):
    guest.play()
    styles = guest.click(f"wuerfelkrieg.php?op={op}")["html"].partition("</style>")[0]
    assert styles.count("{") == styles.count("}")
    assert ".wk-outcome" not in styles
    assert ".wk-credit{" in styles
