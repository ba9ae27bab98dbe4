import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.game import play_match
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import link_on, play_series, said
from wuerfelkrieg.models import Match

MATCHES = "wuerfelkrieg.php?op=matches"


def numbers_on(html):
    return [int(number) for number in re.findall(r"match=(\d+)", html)]


def test_each_match_stands_with_its_result_and_rounds(seat, player):
    play_match(player, 50, "PDOPP")
    play_match(player, 5, "OOO", at="inn")
    words = said(seat.open(MATCHES))
    assert re.search(r"Lost 0:3 .* -5 Round 1 goes to .* Won 3:1 .* \+50 .*2 is drawn", words)
    assert "The dice were honest." in seat.open(link_on(seat.html, "Check these dice"))


@pytest.mark.parametrize("all_at_one_moment", [False, True])
def test_the_pages_hold_every_match_once_in_both_directions(seat, player, all_at_one_moment):
    newest_first = [play_match(player).pk for _ in range(31)][::-1]
    if all_at_one_moment:
        Match.objects.update(opened_at=timezone.now())
    pages = [numbers_on(seat.open(MATCHES))]
    while older := link_on(seat.html, "Older matches"):
        pages.append(numbers_on(seat.open(older)))
    assert pages == [newest_first[start : start + 10] for start in range(0, 31, 10)]
    pages.pop()
    while newer := link_on(seat.html, "Newer matches"):
        assert numbers_on(seat.open(newer)) == pages.pop()
    assert pages == []


def test_a_page_needs_no_count_and_no_offset(seat, player):
    last = [play_match(player) for _ in range(12)][-1]
    with CaptureQueriesContext(connection) as statements:
        seat.open(f"{MATCHES}&before={last.pk}")
    assert len(numbers_on(seat.html)) == 10
    of_matches = [found["sql"] for found in statements if "wuerfelkrieg_match" in found["sql"]]
    assert of_matches
    assert not [sql for sql in of_matches if re.search(r"COUNT\(|OFFSET", sql)]


def test_an_edge_that_leads_nowhere_gives_the_first_page(seat, player):
    (theirs,) = play_series(make_player("Berta"), "W")
    (own,) = play_series(player, "L")
    for edge in ("x", "-1", "9" * 30, theirs.pk, own.pk):
        for side in ("before", "after"):
            assert numbers_on(seat.open(f"{MATCHES}&{side}={edge}")) == [own.pk]


def test_a_newcomer_is_told_why_the_page_is_empty(seat):
    assert "No chalk marks" in seat.open(MATCHES)
