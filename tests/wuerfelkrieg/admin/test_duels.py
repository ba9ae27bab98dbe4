import re

import pytest

from tests.support.browser import admit
from tests.support.game import challenge, play_duel, table
from tests.support.players import make_player

DUELS = "/admin/wuerfelkrieg/duel/"


@pytest.fixture
def duels(db):
    table(name="Der lange Tisch hinten am Kamin")
    one, other = (
        make_player("Kunigunde@Drachenfelsenland"),
        make_player("Bartholomäus@Drachenfelsenland"),
    )
    return {"played": play_duel(one, other, "PPP"), "offered": challenge(one, rival=other)}


def test_the_list_filters_by_state_and_names_the_winner(admin_client, duels, english):
    for state, duel in duels.items():
        listing = admin_client.get(DUELS, {"state__exact": state})
        assert list(listing.context["cl"].result_list) == [duel]
        assert ("won by Bartholomäus" in listing.text) == (state == "played")


def test_a_duels_page_links_to_its_match_once_it_has_one(admin_client, duels):
    played, offered = (admin_client.get(f"{DUELS}{duel.pk}/change/") for duel in duels.values())
    match = duels["played"].match
    assert f'/match/{match.pk}/change/">{match}</a>' in played.text
    assert offered.status_code == 200
    assert not re.search(r"/match/\d", offered.text)


def test_the_list_fits_a_laptops_window(open_page, admin_user, duels):
    page = open_page(viewport={"width": 1280, "height": 720})
    admit(page, admin_user)
    page.goto(DUELS)
    assert page.locator(".results").evaluate("list => list.scrollWidth - list.clientWidth") == 0
