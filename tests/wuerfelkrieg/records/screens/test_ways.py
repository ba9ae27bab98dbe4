"""How the players' pages hang in the game's flow."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.game import start_match
from tests.wuerfelkrieg.records.support import navs_on, play_series, said
from wuerfelkrieg.records.screens import ITEMS

PAGES = ["Rules and odds", "My matches", "My gold and luck", "Hall of fame", "Check the dice"]


def test_the_table_and_the_result_offer_every_page_after_their_own_navs(seat):
    assert list(navs_on(seat.open())) == ["Back", "Duels", *PAGES]
    seat.stake(10)
    assert list(navs_on(seat.finish())) == ["To the table", "Back", "Duels", *PAGES]


@pytest.mark.parametrize("name", PAGES)
def test_each_page_leads_back_to_the_table_that_the_player_came_from(seat, name):
    seat.open(navs_on(seat.open("wuerfelkrieg.php?table=inn"))[name])
    assert said(seat.html).startswith(name)
    navs = navs_on(seat.html)
    assert (navs["To the table"], navs["Back"]) == ("wuerfelkrieg.php?table=inn", "inn.php")
    assert all("table=inn" in navs[other] for other in PAGES)


def test_an_open_match_offers_only_the_rules_and_they_lead_only_to_the_match(seat, player):
    match = start_match(player, at="inn")
    navs = navs_on(seat.open())
    assert list(navs) == ["Rules and odds"]
    assert navs_on(seat.open(navs["Rules and odds"])) == {"To the match": match.address}


@pytest.mark.parametrize("op", ITEMS)
def test_no_page_shows_an_open_seed_or_a_way_out_of_the_match(seat, player, op):
    match = start_match(player)
    seat.open(f"wuerfelkrieg.php?op={op}&match={match.pk}&seed={match.seed_hash}")
    assert match.seed not in seat.html
    assert "Back" not in navs_on(seat.html)


@pytest.mark.parametrize("op", ITEMS)
def test_a_page_only_reads_even_when_it_is_posted(seat, player, op):
    play_series(player, "WL")
    with CaptureQueriesContext(connection) as statements:
        seat.post(f"wuerfelkrieg.php?op={op}")
    assert {statement["sql"].split()[0] for statement in statements} == {"SELECT"}


@pytest.mark.parametrize("op", ITEMS)
def test_a_table_that_is_not_there_is_named_as_the_cause(seat, op):
    assert "no such table" in seat.open(f"wuerfelkrieg.php?op={op}&table=attic")
    assert seat.response.status_code == 404
