"""The players' pages, inside the stand-in host."""

import re

import pytest

from tests.support.logd import EDITIONS
from tests.wuerfelkrieg.records.support import link_on
from wuerfelkrieg.models import Match


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_typed_seed_and_an_umlaut_word_are_thrown_again(visitor):
    visitor.stake(word="Glück's").press("finish").follow("Check the dice")
    action = re.search(r'wk-inquiry" method="post" action="([^"]*)', visitor.html)[1]
    form = {"seed": Match.objects.get().seed.upper(), "word": "Glück's"}
    assert "The dice were honest." in visitor.open(action.replace("&amp;", "&"), form).words


def test_links_in_a_page_are_allowed_and_its_styles_come_along(visitor):
    visitor.stake().press("finish").follow("Hall of fame")
    assert "Jörg" in visitor.open(link_on(visitor.html, "All time")).words
    assert not visitor.was_bad_nav
    assert ".wk .wk-ranking" in visitor.html
    assert ".chart-legend{" in visitor.follow("My gold and luck").html
    assert ".wk .wk-ranking" not in visitor.follow("To the table").html


def test_the_rules_lead_back_into_an_open_match(visitor):
    visitor.stake().follow("Roll").follow("Rules and odds")
    assert [label for label, _ in visitor.navs] == ["To the match"]
    assert "Round 1 is yours!" in visitor.follow("To the match").words
