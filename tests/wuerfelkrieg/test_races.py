"""Real requests, released at the same moment, against a server with two processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from casino.accounts.models import Entry
from tests.support.game import action_on, load_dice, offer_on, table
from tests.support.players import correct, gold_of, make_player, set_gold
from tests.support.visitors import Visitor
from wuerfelkrieg.models import Match

AT_ONCE = 8


@pytest.fixture
def logged_in(install_on_test_database):
    server = install_on_test_database.serve("--workers=2")

    def logged_in(player):
        visitor = Visitor(server.url)
        visitor.log_in(player.username)
        return visitor

    return logged_in


def together(work, items):
    start = Barrier(len(items))

    def released(item):
        start.wait()
        return work(item)

    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(released, items))


def click(visitor, address, **fields):
    token = next(cookie.value for cookie in visitor.cookies if cookie.name == "csrftoken")
    page = visitor.post(address, {**fields, "csrfmiddlewaretoken": token})
    assert page.status == 200
    return page.text


def play_a_match(visitor, html):
    if offer := offer_on(html):
        html = click(visitor, offer[0], **offer[1], stake=10)
    while roll := action_on(html):
        html = click(visitor, roll)
    return html


def test_every_click_of_a_match_sent_eight_times_at_once_counts_once(logged_in, player, audit):
    visitor = logged_in(player)
    load_dice(player, "PDOPP")
    address, hidden = offer_on(visitor.get("wuerfelkrieg.php").text)
    pages = together(lambda _: click(visitor, address, **hidden, stake=50), range(AT_ONCE))
    assert gold_of(player) == 450
    for number in range(1, 6):
        (roll,) = set(map(action_on, pages))
        pages = together(lambda address: click(visitor, address), [roll] * AT_ONCE)
        assert len(Match.objects.get().rounds) == number
    assert all('data-gold="550"' in html for html in pages)
    assert gold_of(player) == 550

    set_gold(player, 0)
    together(lambda _: click(visitor, "topup.php"), range(AT_ONCE))
    assert Entry.objects.filter(kind="top_up").count() == 1
    assert audit() == []


def test_eight_players_roll_at_once_while_the_admin_corrects_and_audits(logged_in, audit):
    players = [make_player(f"Spieler {number}") for number in range(AT_ONCE)]
    visitors = list(map(logged_in, players))

    def evening(visitor):
        html = visitor.get("wuerfelkrieg.php").text
        for _ in range(5):
            html = play_a_match(visitor, html)

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(together, evening, visitors)
        corrections = 0
        while not playing.done():
            correct(players[0], 1)
            corrections += 1
            assert audit() == []
        playing.result()

    assert Match.objects.count() == 5 * AT_ONCE
    won = sum(match.winnings for match in Match.objects.all())
    assert sum(map(gold_of, players)) == 500 * AT_ONCE + won + corrections
    assert audit() == []


def test_the_daily_limit_holds_against_eight_tabs(logged_in, player):
    table(daily_limit=3)
    visitor = logged_in(player)

    def tab(_):
        for _ in range(4):
            play_a_match(visitor, visitor.get("wuerfelkrieg.php").text)

    together(tab, range(AT_ONCE))
    assert Match.objects.count() == 3
