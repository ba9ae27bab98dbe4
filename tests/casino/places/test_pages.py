import re

import pytest
from django.test import Client

from casino.accounts.models import Player
from casino.places.models import BigWin, Place
from tests.support.browser import expect, log_in
from tests.support.game import start_match

pytestmark = pytest.mark.usefixtures("db")


def navs(response):
    links = re.findall(r'<a href="([^"]+)" data-key="(.)">(.*?)</a>', response.text)
    return [(address, key, re.sub("<.*?>", "", label)) for address, key, label in links]


def test_the_root_leads_to_the_casino(client):
    assert client.get("/").url == "/casino.php"


def test_casino_and_inn_lead_to_their_tables_and_to_each_other(client):
    assert navs(client.get("/casino.php?c=12-143059")) == [
        ("/wuerfelkrieg.php", "w", "Würfelkrieg spielen"),
        ("/inn.php", "k", "Zur Kneipe"),
    ]
    assert navs(client.get("/inn.php")) == [
        ("/wuerfelkrieg.php?table=inn", "w", "Würfelkrieg spielen"),
        ("/marias/", "m", "Mariáš anschreiben"),
        ("/casino.php", "c", "Zum Casino"),
    ]


def test_a_visitor_chooses_english_and_gets_the_shipped_texts_in_it(client):
    assert 'lang="de"' in client.get("/casino.php", headers={"Accept-Language": "en"}).text
    client.post("/language/", {"language": "en"})
    assert navs(client.get("/casino.php"))[0] == ("/wuerfelkrieg.php", "w", "Play Würfelkrieg")


def test_a_new_place_needs_no_code_and_strands_nobody(client):
    cellar = Place.objects.create(slug="cellar", name="`$Keller", text="`b<dunkel>")
    cellar.navs.create(label="Spielen", address="wuerfelkrieg.php")
    response = client.get("/cellar.php")
    assert "<title>Keller</title>" in response.text
    assert '<span class="lc-bold">&lt;dunkel&gt;</span>' in response.text
    assert [address for address, *_ in navs(response)] == ["/wuerfelkrieg.php", "/casino.php"]


@pytest.mark.parametrize("address", ["/inn.php", "/password.php", "/marias/", "/nirgends.php"])
def test_the_purse_is_on_every_page(player_client, address):
    assert 'data-gold="500"' in player_client.get(address).text


def test_error_pages_are_styled_and_offer_a_way_on(monkeypatch):
    monkeypatch.setattr("casino.places.views.translated", lambda text: 1 / 0)
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    responses = [client.post("/login.php"), client.get("/nirgends.php"), client.get("/inn.php")]
    assert [response.status_code for response in responses] == [403, 404, 500]
    for response in responses:
        assert "casino/site.css" in response.text
        assert navs(response)[0][0] == "/casino.php"


def test_a_place_reminds_a_player_of_their_open_match(player_client, player, english):
    assert "still lies on the table" not in player_client.get("/inn.php").text
    start_match(player)
    assert "still lies on the table" in player_client.get("/inn.php").text


def test_a_player_who_is_shut_out_is_not_in_the_news(client, player):
    BigWin.objects.create(player=player, game="Würfelkrieg", winnings=250)
    assert "Alrik" in client.get("/casino.php").text
    Player.objects.update(is_active=False)
    assert "Alrik" not in client.get("/casino.php").text


@pytest.mark.slow
def test_a_phones_first_screen_leads_to_the_game_however_much_news_there_is(open_page, player):
    for _ in range(5):
        BigWin.objects.create(player=player, game="Würfelkrieg", winnings=250)
    page = open_page(viewport={"width": 360, "height": 640})
    game = page.locator("nav a[href^='/wuerfelkrieg.php']").first
    page.goto("/casino.php")
    expect(game).to_be_in_viewport(ratio=1)
    log_in(page, player)
    expect(game).to_be_in_viewport(ratio=1)
    expect(page.locator(".news li")).to_have_count(5)
