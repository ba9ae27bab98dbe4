"""What vanishes when it is tapped leaves no stake under the finger."""

import pytest

from tests.support.browser import PHONE, admit
from tests.support.finger import PAUSE_MS
from tests.support.game import play_duel, play_match
from tests.support.players import gold_of, make_player, set_gold

pytestmark = pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}])


def tap_twice(page, control):
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(PAUSE_MS)
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with page.expect_navigation():
        page.mouse.click(*spot)
    page.wait_for_timeout(PAUSE_MS)
    page.mouse.click(*spot)
    page.wait_for_timeout(PAUSE_MS)


@pytest.mark.parametrize("is_at_the_result", [False, True])
def test_a_second_tap_on_the_top_up_stakes_nothing(open_page, player, viewport, is_at_the_result):
    set_gold(player, 100)
    match = play_match(player, stake=100, course="OOO")
    page = open_page(viewport=viewport)
    admit(page, player)
    page.goto(f"/{match.address if is_at_the_result else 'wuerfelkrieg.php'}")
    tap_twice(page, page.locator("form.panel button"))
    assert gold_of(player) == 100


def test_a_second_tap_on_mark_as_read_stakes_nothing(open_page, player, viewport):
    rival = make_player("Šárka")
    for _result in range(3):
        play_duel(player, rival, "OOO", stake=10)
    page = open_page(viewport=viewport)
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    tap_twice(page, page.get_by_role("link", name="Als gelesen markieren"))
    assert (gold_of(player), page.locator(".wk-news").count()) == (530, 0)
