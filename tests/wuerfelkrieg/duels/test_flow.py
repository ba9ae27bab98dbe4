"""Two players, each at their own screen. A course is the taker's."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db.models import F

from casino.accounts.players import anonymise
from tests.support.game import challenge, load_dice, offer_on, play_duel, start_match, table, take
from tests.support.linked import Guest, link_server, words_of
from tests.support.players import gold_of, make_player, set_gold
from wuerfelkrieg import dice, duels
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.match import as_digits

DUELS = "wuerfelkrieg.php?op=duels"


def address_of(label, html):
    """Of the first button or link with these words."""
    controls = re.findall(r'(?:formaction|href)="/?([^"]+)"[^>]*>(.*?)</(?:a|button)>', html)
    return next((unescape(to) for to, text in controls if words_of(text) == label), None)


def said(seat):
    return " ".join(words_of(seat.html).split())


def test_a_duel_is_played_while_the_challenger_is_away(seat, rival_seat, player, rival, audit):
    player.name = "`@Ritter Alrik"
    player.save(update_fields=["name"])
    seal = load_dice(player, "OPDOO", "Eule+Rabe")
    assert "op=duels" in seat.open()
    seat.open(DUELS)
    seat.stake(100, word="Eule")
    assert gold_of(player) == 400
    assert "waiting for a taker" in said(seat)

    assert seal in rival_seat.open(DUELS)
    rival_seat.post(address_of("Accept", rival_seat.html), word="Rabe")
    assert gold_of(rival) == 400
    assert re.search(r'lc-\w+">Ritter Alrik', rival_seat.html)
    assert Duel.objects.get().seed not in rival_seat.html + seat.open(DUELS)
    rival_seat.roll()
    rival_seat.finish()
    assert (gold_of(player), gold_of(rival)) == (600, 400)
    match = Match.objects.get()
    assert match.throws == as_digits(dice.whole_match(match.seed, "Eule+Rabe"))

    seat.open()
    assert "You have won your duel with Šárka, and the pot of 200 gold!" in said(seat)
    seat.open(address_of("Watch it", seat.html))
    for _round in range(4):
        assert "You win the pot" not in said(seat)
        seat.open(unescape(re.search(r'action="([^"]*op=duel&[^"]*)"', seat.html)[1]))
    assert "You win the pot: 200 gold! The duel with Šárka goes to you." in said(seat)
    assert "You lose your 100 gold. The duel goes to Ritter Alrik." in said(rival_seat)
    assert match.seed in seat.html
    assert "You have won" not in seat.open()
    assert audit() == []


def test_the_challenger_goes_on_playing_the_house(seat, rival, player, audit):
    duel = challenge(player, course="PPP")
    load_dice(player, "PPP")
    seat.open()
    seat.stake(50)
    take(rival, duel)
    seat.finish()
    assert (gold_of(player), gold_of(rival)) == (450, 400)
    assert audit() == []


@pytest.mark.parametrize("typed", ["Šárka", " šárka ", "S\u030ca\u0301rka", "Gräfin Šárka"])
def test_a_rival_is_named_as_people_type_names(seat, rival, typed):
    rival.name = "`%Gräfin `&Šárka"
    rival.save(update_fields=["name"])
    seat.open(DUELS)
    seat.stake(10, rival=typed)
    assert Duel.objects.get().rival == rival


def test_a_rival_is_found_by_a_display_name_unless_two_share_it(seat, rival):
    for bearer in rival, make_player("Flink"):
        bearer.name = "`%Die `&Eule"
        bearer.save(update_fields=["name"])
        seat.open(DUELS)
        seat.stake(10, rival="die eule")
    assert Duel.objects.get().rival == rival
    assert "More than one player is called “die eule”" in said(seat)


def test_a_named_challenge_is_told_and_can_be_declined(seat, rival_seat, player, rival, audit):
    challenge(player, rival=rival)
    rival_seat.open()
    assert "Alrik challenges you to a duel for 100 gold." in said(rival_seat)
    rival_seat.post(address_of("Decline", rival_seat.open(DUELS)))
    assert "You decline." in said(rival_seat)
    assert (gold_of(player), gold_of(rival)) == (500, 500)
    seat.open()
    assert "Šárka has declined your challenge" in said(seat)
    assert audit() == []


def test_a_challenge_withdrawn_twice_is_refunded_once(seat, player, audit):
    challenge(player)
    withdraw = address_of("Withdraw", seat.open(DUELS))
    assert 'data-gold="500"' in seat.post(withdraw)
    assert "is not open (withdrawn)" in seat.post(withdraw)
    assert gold_of(player) == 500
    assert audit() == []


def test_a_challenge_sent_twice_is_made_once(seat, player):
    address, hidden = offer_on(seat.open(DUELS))
    for _time in range(2):
        seat.post(address, **hidden, stake=100)
    assert (Duel.objects.count(), gold_of(player)) == (1, 400)


@pytest.mark.parametrize("op", ["challenge&stake=10", "take", "withdraw", "decline"])
def test_reading_a_page_moves_no_gold(seat, rival_seat, player, rival, op):
    duel = challenge(player, rival=rival)
    for side in seat, rival_seat:
        seal = offer_on(side.open(DUELS))[1]["hash"]
        side.open(f"wuerfelkrieg.php?op={op}&duel={duel.pk}&hash={seal}")
    assert (gold_of(player), gold_of(rival)) == (400, 500)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rival": "Niemand"}, "Nobody called “Niemand” is known"),
        ({"rival": "<b>"}, "Nobody called “&lt;b&gt;” is known"),
        ({"rival": "alrik"}, "You cannot duel with yourself"),
        ({"rival": "Gast@Eulenfels"}, "Nobody called"),
        ({"rival": "Bandit"}, "That player cannot come to this table"),
        ({"stake": 250}, "your purse holds only 200"),
        ({"stake": 11}, "does not play for 11 gold"),
    ],
)
def test_a_refused_challenge_names_its_cause_and_moves_nothing(seat, player, fields, cause):
    Guest(link_server(), login="Gast")
    bandit = make_player("Bandit")
    bandit.is_active = False
    bandit.save()
    set_gold(player, 200)
    address, hidden = offer_on(seat.open(DUELS))
    assert cause in seat.post(address, **hidden | {"stake": 10, "word": "Eule"} | fields)
    assert 'value="Eule"' in seat.html
    assert (Duel.objects.count(), gold_of(player)) == (0, 200)


def test_a_fourth_challenge_is_refused(seat, player):
    for _number in range(3):
        challenge(player, 10)
    seat.open(DUELS)
    assert "3 challenges open already" in seat.stake(10)
    assert gold_of(player) == 470


@pytest.mark.parametrize(
    ("before", "cause"),
    [
        (lambda duel, rival: take(make_player("Flink"), duel), "has just been taken"),
        (lambda duel, rival: set_gold(rival, 99), "your purse holds only 99"),
        (lambda duel, rival: start_match(rival), "Your last match is still under way"),
        (lambda duel, rival: table(allows_duels=False), "no duels at this table"),
        (lambda duel, rival: table(is_open=False), "This table is closed"),
        (lambda duel, rival: Duel.objects.update(rival=make_player("Du")), "for somebody else"),
    ],
)
def test_a_refused_taker_hears_why_and_keeps_their_gold(rival_seat, player, rival, before, cause):
    duel = challenge(player)
    accept = address_of("Accept", rival_seat.open(DUELS))
    before(duel, rival)
    gold = gold_of(rival)
    assert cause in rival_seat.post(accept)
    assert gold_of(rival) == gold


def test_nobody_takes_their_own_challenge_or_withdraws_another_s(seat, rival_seat, player):
    duel = challenge(player)
    assert "with yourself" in seat.post(f"wuerfelkrieg.php?op=take&duel={duel.pk}")
    for op in "withdraw", "decline":
        assert "no duel with that" in rival_seat.post(f"wuerfelkrieg.php?op={op}&duel={duel.pk}")
    assert gold_of(player) == 400


def test_only_its_two_players_can_watch_a_duel_and_only_once_it_is_over(seat, player, rival):
    others = play_duel(rival, make_player("Flink"), "PPP")
    own = challenge(player)
    take(rival, own)
    for duel in others, own:
        assert duel.seed not in seat.open(f"wuerfelkrieg.php?op=duel&duel={duel.pk}&round=9")
        assert seat.response.status_code == 404


def test_a_table_without_duels_invites_nobody_but_lets_a_stake_be_withdrawn(
    seat, rival_seat, player, rival
):
    challenge(player, rival=rival)
    table(allows_duels=False)
    for page in "wuerfelkrieg.php", "casino.php":
        assert "op=duels" not in rival_seat.open(page)
    assert "Alrik" not in rival_seat.open(DUELS)
    assert 'name="stake"' not in seat.open(address_of("Duels", seat.open()))
    seat.post(address_of("Withdraw", seat.html))
    assert "Your 100 gold came back" in said(seat)
    assert gold_of(player) == 500
    assert "op=duels" not in seat.open()


def test_watching_a_duel_opens_no_way_to_its_table(seat, player, rival):
    """Inside LoGD, only a page's own navs keep players from a gated table."""
    duel = play_duel(player, rival, "PPP")
    other = Table.objects.exclude(slug="casino").first()
    stage = seat.post(f"wuerfelkrieg.php?op=duel&table={other.slug}&duel={duel.pk}&round=9")
    assert "You lose your 100 gold" in said(seat)
    assert "casino" not in stage


def test_a_form_sent_without_javascript_swallows_no_news(seat, player, rival):
    waiting = challenge(player, 10)
    play_duel(player, rival, "OOO")
    page = seat.client.post(f"/wuerfelkrieg.php?op=withdraw&duel={waiting.pk}", follow=True)
    assert "You have won your duel" in page.text


def test_a_deleted_challenger_s_name_leaves_the_taker_s_matches(rival_seat, player, rival):
    play_duel(player, rival, "PPP")
    assert "Alrik" in rival_seat.open("wuerfelkrieg.php?op=matches")
    anonymise(player)
    assert "Alrik" not in rival_seat.open("wuerfelkrieg.php?op=matches")


def test_a_taker_is_told_how_a_duel_ended_without_them(seat, rival_seat, player, rival):
    take(rival, challenge(player, course="PPP"))
    Duel.objects.update(moved_at=F("moved_at") - timedelta(days=2))
    assert "You have won your duel with Alrik" in words_of(rival_seat.open())
    rival_seat.open(address_of("Mark as read", rival_seat.html))
    assert "your duel" not in rival_seat.open()
    assert "You have lost your duel with Šárka" in words_of(seat.open())


def test_recent_results_show_a_shut_out_player_only_to_their_rivals(seat, player, rival):
    bandit = make_player("Bandit")
    for pair in (bandit, rival), (player, bandit), (rival, make_player("Flink")):
        play_duel(*pair, "PPP")
    bandit.is_active = False
    bandit.save()
    results = words_of(seat.open(DUELS)).partition("Recent results")[2]
    assert re.findall(r"\w+ beats \w+", results) == ["Flink beats Šárka", "Bandit beats Alrik"]


def test_a_declined_challenger_is_refused_for_a_day(seat, player, rival):
    duels.give_back(challenge(player, rival=rival), Duel.State.DECLINED)
    challenge(rival, rival=player)
    for hours, gold in (23, 500), (2, 490):
        Duel.objects.update(moved_at=F("moved_at") - timedelta(hours=hours))
        seat.open(DUELS)
        seat.stake(10, rival="Šárka")
        assert gold_of(player) == gold
        assert ("ask again after 24 hours" in seat.html) == (gold == 500)


@pytest.mark.parametrize("is_named", [False, True])
def test_every_challenge_can_be_reached_and_the_affordable_come_first(seat, player, is_named):
    set_gold(player, 50)
    pests = [make_player(f"Gast {number}") for number in range(9)]
    dear = [challenge(pest, 100, rival=player if is_named else None).pk for pest in pests * 3]
    cheap = challenge(make_player("Freund"), 10, rival=player if is_named else None)
    shown, page = [], DUELS
    while page:
        shown += map(int, re.findall(r"op=take[^\"]*duel=(\d+)", seat.open(page)))
        page = address_of("More challenges", seat.html)
    assert shown == [cheap.pk, *dear]


@pytest.mark.parametrize("page", ["0", "x", "9" * 18])
def test_an_odd_page_of_the_board_is_no_error(seat, page):
    assert "A new challenge" in seat.open(f"{DUELS}&page={page}")


@pytest.mark.parametrize("language", ["de", "en", "cs"])
def test_each_control_of_the_duels_page_has_a_key_of_its_own(seat, player, rival, language):
    challenge(player), challenge(rival, rival=player), challenge(rival)
    seat.client.cookies["django_language"] = language
    html = seat.open(DUELS)
    keys = re.findall(r'data-key="(.*?)"', html)
    assert len(keys) == len(set(keys))
    assert len(re.findall(r"<button[^>]*data-key", html)) == 5


def test_a_deleted_player_s_stand_in_fits_a_german_sentence(seat, player, rival, settings):
    play_duel(player, rival, "PPP")
    anonymise(rival)
    settings.LANGUAGE_CODE = "de"
    assert "Du hast dein Duell gegen Unbekannt verloren" in words_of(seat.open())
