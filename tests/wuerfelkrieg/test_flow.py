import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from casino.dicehall.models import Placement
from casino.dicehall.purses import LedgerPurse
from casino.places.models import BigWin, Place
from tests.support.game import (
    action_on,
    load_dice,
    offer_on,
    play_match,
    shown_gold,
    start_match,
    table,
)
from tests.support.players import gold_of, set_gold
from wuerfelkrieg import dice, play
from wuerfelkrieg.models import Match, NextSeed, Table
from wuerfelkrieg.refusal import Refusal


def words(html):
    return " ".join(strip_tags(html).split())


def way_back(html):
    found = re.search(r'<a href="([^"]*)" data-key="b">', html)
    return found and found[1]


def test_a_won_match_takes_the_stake_at_once_and_pays_back_double(seat, player):
    load_dice(player, "PDOPP")
    assert shown_gold(seat.open()) == 500
    assert shown_gold(seat.stake(50)) == 450
    assert "Round 1 is yours!" in seat.roll()
    assert "Round 2 is drawn." in seat.roll()
    assert "Round 3 goes to Grimbald." in seat.roll()
    assert "You 1 Grimbald 1 Drawn 1" in words(seat.html)
    assert re.search("Earlier rounds.*Round 2 is drawn.*Round 1 is yours", seat.html, re.S)
    seat.roll()
    assert "You win the pot: 100 gold!" in seat.roll()
    assert shown_gold(seat.html) == gold_of(player) == 550


def test_a_lost_match_costs_the_stake(seat, player):
    load_dice(player, "OPOO")
    seat.open()
    seat.stake(100)
    assert "You lose your 100 gold." in seat.finish()
    assert "You 1 Grimbald 3 Drawn 0" in words(seat.html)
    assert shown_gold(seat.html) == gold_of(player) == 400


def test_a_round_shows_both_throws_from_high_to_low_and_who_took_each_pair(seat, player):
    match = start_match(player)
    Match.objects.filter(pk=match.pk).update(throws="563455")
    shown = words(seat.open(match.address))
    assert "Your 6 beats 5. Your 5 ties with 5. Your 3 loses to 4." in shown


def test_the_result_offers_the_same_stake_another_stake_and_the_way_back(seat, player):
    seat.open("wuerfelkrieg.php?table=inn")
    seat.stake(25)
    assert way_back(seat.html) is None
    seat.finish()
    assert "Again for 25 gold" in words(seat.html)
    assert 'href="/wuerfelkrieg.php?table=inn"' in seat.html
    assert way_back(seat.html) == "/inn.php"
    seat.stake(25)
    assert list(Match.objects.values_list("stake", flat=True)) == [25, 25]


def test_a_player_who_cannot_afford_the_same_again_is_offered_the_smaller_stakes(seat, player):
    set_gold(player, 120)
    html = seat.open(play_match(player, 100, "OOO").address)
    assert re.findall(r'name="stake" value="(\d+)">', html) == ["10"]


def test_a_player_who_loses_everything_is_offered_the_top_up(seat, player):
    load_dice(player, "OOO")
    seat.open()
    seat.stake(500)
    assert "Top up" not in seat.html
    assert "Top up to 100 gold" in seat.finish()


def test_without_javascript_a_click_redirects_to_the_new_state(player_client, player):
    address, hidden = offer_on(player_client.get("/wuerfelkrieg.php").text)
    response = player_client.post(f"/{address}", {**hidden, "stake": 10})
    assert response.url == f"/wuerfelkrieg.php?match={Match.objects.get().pk}"


def test_a_match_resumes_where_it_stood_after_a_logout(seat, player):
    match = start_match(player, course="POPP")
    seat.open()
    seat.roll()
    seat.client.logout()
    seat.client.force_login(player, "casino.accounts.backends.PlayerBackend")
    assert "still under way" in seat.open()
    assert action_on(seat.html).endswith(f"match={match.pk}&round=2")


def test_another_table_leads_to_the_open_match_and_says_why(seat, player):
    start_match(player)
    assert "still lies on another table" in seat.open("wuerfelkrieg.php?table=inn")
    assert action_on(seat.html)
    assert offer_on(seat.html) is None


def test_the_page_alone_opens_the_casinos_table_with_logds_counter_or_without(seat):
    for address in ("wuerfelkrieg.php", "wuerfelkrieg.php?c=12-143059"):
        stakes = re.findall(r'name="stake" value="(\d+)"', seat.open(address))
        assert stakes == ["10", "50", "100", "250", "500", "1000"]


def test_the_page_alone_prefers_a_table_in_the_casino_to_an_older_one(seat):
    table("casino").delete()
    new = Table.objects.create(slug="new", name="Neu")
    Placement.objects.create(table=new, place=Place.objects.get(slug="casino"))
    assert offer_on(seat.open())[0].endswith("table=new")


@pytest.mark.parametrize("slug", ["cellar", "a%00b", "x" * 999])
def test_an_unknown_table_says_so_and_offers_a_way_on(seat, slug):
    assert "no such table" in seat.open(f"wuerfelkrieg.php?table={slug}")
    assert (seat.response.status_code, way_back(seat.html)) == (404, "/casino.php")


def test_the_way_back_is_the_admins_unless_next_names_a_page_of_this_site(seat):
    table(return_to="https://example.org/dorf?a=1&b=2")
    html = seat.open("wuerfelkrieg.php?next=//x&return_to=/x&way_back=/x")
    assert way_back(html) == "https://example.org/dorf?a=1&amp;b=2"
    assert way_back(seat.open("wuerfelkrieg.php?table=inn&next=/marias/")) == "/marias/"


def test_a_guest_is_sent_to_the_login_and_back(client, db):
    assert client.get("/wuerfelkrieg.php?table=inn").url == (
        "/login.php?next=/wuerfelkrieg.php%3Ftable%3Dinn"
    )


def test_the_credit_stands_on_every_page_whatever_the_texts(seat):
    table(welcome_text="<!--", win_text="<!--", loss_text="<!--", opponent="<!--", name="<!--")
    for html in (seat.open(), seat.stake(10), seat.roll(), seat.finish()):
        assert "Morpheus aka Apollon, 2007, for Morpheus.Lotgd" in html
        assert "<!--" not in html


def test_an_admins_texts_take_colour_codes(seat, player):
    table(welcome_text="`$Setz dich!", win_text="`^Glückspilz", opponent="`@Olga")
    load_dice(player, "PPP")
    assert '<span class="lc-ff0000">Setz dich!</span>' in seat.open()
    assert '<span class="lc-00ff00">Olga</span>' in seat.stake(10)
    assert '<span class="lc-ffff00">Glückspilz</span>' in seat.finish()


def test_the_seed_is_sealed_before_the_match_and_shown_only_after_it(seat, player):
    seat.open()
    seed = NextSeed.objects.get().seed
    assert re.fullmatch("[0-9a-f]{64}", seed)
    assert f"<code>{dice.seed_hash(seed)}</code>" in seat.html
    for html in (seat.html, seat.stake(10, word=" <Klee> "), seat.roll(), seat.open()):
        assert seed not in html
    result = seat.finish()
    assert f"<code>{seed}</code>" in result
    assert "<dd>&lt;Klee&gt;</dd>" in result
    assert Match.objects.get().rounds[0] == dice.throws(seed, "<Klee>", 1)
    following = NextSeed.objects.get().seed
    assert following != seed
    assert following not in result
    assert f"<code>{dice.seed_hash(following)}</code>" in result


def test_only_a_big_win_is_news_in_the_casino(seat, player):
    play_match(player, 100, "PPP")
    play_match(player, 250, "OOO")
    assert not BigWin.objects.exists()
    play_match(player, 250, "PPP")
    assert "Alrik won 250 gold at Würfelkrieg." in words(seat.open("casino.php"))


def test_a_roll_that_does_not_end_the_match_needs_at_most_four_statements(seat, player):
    start_match(player)
    seat.open()
    with CaptureQueriesContext(connection) as statements:
        seat.roll()
    assert Match.objects.get().throws
    assert len(statements) <= 4


@pytest.mark.parametrize("headers", [{}, {"Wuerfelkrieg-Stage": "1"}])
def test_changing_the_stake_keeps_the_lucky_word_as_it_was_typed(seat, player, headers):
    html = seat.open(play_match(player, word="Klee & Co").address)
    assert 'name="word" value="Klee &amp; Co"' in html
    change = unescape(re.search(r'data-key="s" formaction="([^"]*)"', html)[1])
    fields = offer_on(html)[1] | {"word": "Hufeisen"}
    page = seat.client.post(f"/{change}", fields, headers=headers, follow=True)
    assert 'name="word" value="Hufeisen"' in page.text
    assert Match.objects.count() == 1


def test_a_match_that_was_called_off_asks_for_no_roll(seat, player):
    play.void(LedgerPurse(player), match := start_match(player))
    assert "No die was thrown" in seat.open(match.address)
    assert "Roll!" not in seat.html


def test_each_language_gets_its_own_words_for_the_same_state(player_client, player):
    match = play_match(player, course="PPP")
    for language, expected in [
        ("de", ["Runde 1 geht an dich", "Ruhmeshalle", "Vital Info", "Idee und Umsetzung"]),
        ("cs", ["Síň slávy", "Tvůj stav"]),
        ("en", ["Round 1 is yours", "Hall of fame", "Idea and implementation"]),
    ]:
        player_client.cookies["django_language"] = language
        shown = words(player_client.get(f"/{match.address}").text)
        assert [text for text in expected if text not in shown] == []


def test_two_clicks_that_read_the_same_round_do_not_both_roll_it(player):
    match = start_match(player, course="POPP")
    stale = Match.objects.get()
    for number in (1, 2):
        play.roll(LedgerPurse(player), match, number)
    with pytest.raises(Refusal):
        play.roll(LedgerPurse(player), stale, 1)
    assert len(Match.objects.get().rounds) == 2
