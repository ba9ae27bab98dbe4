"""Keys and taps on the page that PHP shows."""

import pytest

from tests.support.finger import Finger
from tests.support.game import load_dice
from wuerfelkrieg.models import Match

pytestmark = pytest.mark.slow
PAUSE_MS = 500


@pytest.fixture
def page(browser, visitor, host):
    url = f"http://127.0.0.1:{host.port}"
    load_dice(visitor.player, "PPP")
    visitor.change(allowednavs="wuerfelkrieg.php")
    with browser.new_context() as context:
        context.add_cookies([{"name": "acctid", "value": "1", "url": url}])
        page = context.new_page()
        page.goto(f"{url}/wuerfelkrieg.php")
        yield page


def press(page, key):
    page.wait_for_timeout(PAUSE_MS)
    with page.expect_navigation():
        page.keyboard.press(key)


def test_a_stake_and_playing_again_have_keys(page):
    for key in "2ea":
        press(page, key)
    assert list(Match.objects.order_by("pk").values_list("stake", "state")) == [
        (50, "won"),
        (50, "open"),
    ]


def test_a_second_tap_after_the_reply_does_nothing(page):
    press(page, "1")
    page.wait_for_timeout(PAUSE_MS)
    # A still clock makes the taps one double tap, however slow the reply is.
    still = "void (Date.now = () => 1e12)"
    page.add_init_script(still)
    page.evaluate(still)
    with page.expect_navigation():
        page.click("button.wk-primary")
    page.click("button.wk-primary")
    page.wait_for_timeout(PAUSE_MS)
    assert len(Match.objects.get().rounds) == 1


def test_a_held_key_reaches_neither_a_button_nor_the_servers_own_hotkeys(page):
    press(page, "1")
    page.wait_for_timeout(PAUSE_MS)
    with page.expect_navigation():
        page.keyboard.down("r")
    page.evaluate("addEventListener('keypress', () => { document.title = 'pressed'; })")
    page.wait_for_timeout(PAUSE_MS)
    page.keyboard.down("r")
    page.wait_for_timeout(PAUSE_MS)
    assert (len(Match.objects.get().rounds), page.title()) == (1, "Würfelkrieg")


def test_two_different_keys_both_count_however_quick(page):
    still = "void (Date.now = () => 1e12)"
    page.add_init_script(still)
    page.evaluate(still)
    for key in "1r":
        press(page, key)
    assert len(Match.objects.get().rounds) == 1


@pytest.mark.parametrize("has_script", [True, False])
def test_tapping_one_spot_plays_a_resumed_match_and_opens_no_other(
    browser,
    visitor,
    host,
    has_script,
):
    url = f"http://127.0.0.1:{host.port}"
    visitor.stake(course="PPP").change(allowednavs="wuerfelkrieg.php")
    with browser.new_context(java_script_enabled=has_script) as context:
        context.add_cookies([{"name": "acctid", "value": "1", "url": url}])
        page = context.new_page()
        page.goto(f"{url}/wuerfelkrieg.php")
        assert "still under way" in page.inner_text(".wk-notice")
        finger = Finger(page)
        for number in (1, 2):
            finger.tap_to_see("#wk-verdict", f"Round {number}")
        finger.tap_past_the_end()
    assert Match.objects.get().state == "won"
