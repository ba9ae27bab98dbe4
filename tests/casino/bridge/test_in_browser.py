"""Keys and taps on the page that PHP shows."""

from itertools import count

import pytest

from tests.casino.bridge.test_duels import DUELS, post
from tests.support.browser import expect
from tests.support.finger import Finger
from tests.support.game import load_dice, table
from tests.support.linked import Guest
from tests.support.logd import Visitor
from tests.support.slips import PHONES, Slips
from tests.support.still_clock import (
    DOUBLE_TAP_MS,
    STILL_CLOCK,
    TWO_TAPS_MS,
    await_reply,
    tap,
    wait,
)
from wuerfelkrieg.models import Duel, Match

pytestmark = pytest.mark.slow
accounts = count(1)


@pytest.fixture
def page(open_page):
    phone = PHONES["390x664"]
    page = open_page(is_hasty=True, viewport=phone, has_touch=True, reduced_motion="reduce")
    page.add_init_script(STILL_CLOCK)
    return page


def enter(page, visitor, address="wuerfelkrieg.php"):
    url = f"http://127.0.0.1:{visitor.host.port}"
    visitor.change(allowednavs=address)
    page.context.add_cookies([{"name": "acctid", "value": str(visitor.acctid), "url": url}])
    page.goto(f"{url}/{address}")


def press(page, key, after=TWO_TAPS_MS):
    wait(page, after)
    page.keyboard.down(key)
    await_reply(page)


def rounds():
    return len(Match.objects.get().rounds)


def test_stakes_and_buttons_have_keys_and_different_keys_count_however_quick(page, visitor):
    load_dice(visitor.player, "PPP")
    enter(page, visitor)
    for key in "2ea":
        press(page, key, after=0)
    stakes = Match.objects.order_by("pk").values_list("stake", "state")
    assert list(stakes) == [(50, "won"), (50, "open")]


def test_a_double_tap_rolls_one_round_and_two_taps_roll_two(page, visitor):
    enter(page, visitor.stake(course="PPOOP"))
    for pause, played in (TWO_TAPS_MS, 1), (DOUBLE_TAP_MS, 1), (TWO_TAPS_MS, 2), (TWO_TAPS_MS, 3):
        tap(page, page.locator("button.wk-primary"), after=pause)
        assert rounds() == played


def test_a_held_key_reaches_neither_a_button_nor_the_servers_own_hotkeys(page, visitor):
    enter(page, visitor.stake())
    press(page, "r")
    page.evaluate("addEventListener('keypress', () => { document.title = 'pressed'; })")
    press(page, "r")
    assert (rounds(), page.title()) == (1, "Würfelkrieg")


def inn(visitor):
    return "inn.php"


def match(visitor):
    visitor.stake(course="POPP")
    return "wuerfelkrieg.php"


def result(visitor):
    visitor.stake().press("finish")
    return Match.objects.latest("pk").address


def board(visitor):
    table("eulenfels", allows_duels=True)
    Duel.objects.filter(state="offered").update(state="void")  # those of earlier players
    rival = Guest(visitor.host.server, acctid=next(accounts), login=f"Gast {visitor.acctid}")
    for _challenge in range(2):
        post(rival)
    Duel.objects.filter(state="offered").update(rival=visitor.player)
    return DUELS


def slips(page, host, scene):
    def set_scene():
        visitor = Visitor(host, acctid=next(accounts))
        address = scene(visitor)
        return lambda: enter(page, visitor, address)

    return Slips(page, set_scene)


@pytest.mark.parametrize("scene", [inn, match, result, board])
def test_no_second_tap_moves_gold_or_ends_anything(page, host, scene):
    assert (slips(page, host, scene).of_second_taps(), host.log) == ({}, "")


@pytest.mark.parametrize("scene", [lambda visitor: "wuerfelkrieg.php", match, result, board])
def test_no_button_or_nav_costs_anything_just_after_a_tap_in_the_inn(page, host, scene):
    assert slips(page, host, scene).of_taps_from_elsewhere() == {}


def test_under_the_file_of_1_2_0_a_new_stake_waits_a_second_and_the_match_is_played(
    browser, visitor, host
):
    host.upload_release(host.server.service_url, host.server.pk)
    load_dice(visitor.player, "PPP")
    with browser.new_context() as context:
        enter(page := context.new_page(), visitor)
        stake = page.locator("[name=stake]").first
        expect(stake).to_have_css("animation-name", "wk-arrive")
        stake.click()
        page.wait_for_timeout(TWO_TAPS_MS)
        page.get_by_role("button", name="Roll to the end").click()
        expect(page.locator(".wk-outcome")).to_contain_text("You win")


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
