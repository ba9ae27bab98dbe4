"""A double tap or a held key acts once. The second tap comes after the reply to the first."""

import pytest

from tests.support.browser import PHONE, admit, expect
from tests.support.game import load_dice, start_match
from tests.support.players import gold_of, set_gold
from tests.support.still_clock import (
    A_WHILE_MS,
    DOUBLE_TAP_MS,
    STILL_CLOCK,
    TWO_TAPS_MS,
    await_reply,
    tap,
    wait,
)
from tests.wuerfelkrieg.test_in_browser import button, expect_gold, roll
from wuerfelkrieg.models import Match


def hold(page, key):
    """Each repeat comes after the reply, and too late to pass for a double tap."""
    for _ in range(4):
        wait(page, A_WHILE_MS)
        page.keyboard.down(key)
        await_reply(page)
    page.keyboard.up(key)
    await_reply(page)


def rounds():
    return len(Match.objects.get().rounds)


@pytest.fixture
def device():
    return {}


@pytest.fixture
def page(open_page, player, device):
    page = open_page(is_hasty=True, reduced_motion="reduce", **device)
    page.add_init_script(STILL_CLOCK)
    admit(page, player)
    load_dice(player, "PPOOP")
    page.goto("/wuerfelkrieg.php")
    return page


@pytest.fixture
def resumed(page, player):
    start_match(player, course="PPOOP")
    page.reload()


@pytest.mark.parametrize("device", [{}, {"viewport": PHONE, "has_touch": True}])
def test_a_double_tap_rolls_one_round_and_two_taps_roll_two(page, resumed):
    tap(page, button(page, "Würfeln"))
    tap(page, button(page, "Würfeln"), after=DOUBLE_TAP_MS)
    assert rounds() == 1
    for _ in range(2):
        tap(page, button(page, "Würfeln"), after=TWO_TAPS_MS)
    assert rounds() == 3


@pytest.mark.parametrize("key", ["Enter", "Space", "w"])
def test_a_held_key_rolls_once(page, resumed, key):
    button(page, "Würfeln").focus()
    hold(page, key)
    assert rounds() == 1


def test_enter_held_on_a_stake_does_not_play_the_match(page, player):
    button(page, "250 Gold").focus()
    hold(page, "Enter")
    assert (rounds(), gold_of(player)) == (0, 250)


def test_a_hotkey_struck_twice_rolls_once(page, resumed):
    for pause, played in [(TWO_TAPS_MS, 1), (DOUBLE_TAP_MS, 1), (TWO_TAPS_MS, 2)]:
        wait(page, pause)
        page.keyboard.press("w")
        await_reply(page)
        assert rounds() == played


def test_two_different_hotkeys_both_count_however_quick(page):
    wait(page, TWO_TAPS_MS)
    for key in "5w":
        page.keyboard.press(key)
        await_reply(page)
    assert rounds() == 1


def test_hotkeys_work_while_their_switch_has_the_focus(page, resumed):
    page.focus("#hotkey-switch input")
    wait(page, TWO_TAPS_MS)
    page.keyboard.press("w")
    await_reply(page)
    assert rounds() == 1


@pytest.mark.parametrize(
    ("control", "when_switched"),
    [
        ("#hotkey-switch", ".no-hotkeys"),
        ("#hotkey-switch input", ".no-hotkeys"),
        (".wk-offer summary", ".wk-offer details[open]"),
    ],
)
def test_a_double_tap_on_a_checkbox_its_label_or_a_fold_switches_once(page, control, when_switched):
    for pause, count in [(TWO_TAPS_MS, 1), (DOUBLE_TAP_MS, 1), (TWO_TAPS_MS, 0)]:
        tap(page, page.locator(control), after=pause)
        assert page.locator(when_switched).count() == count


def test_a_quick_tap_on_another_control_after_a_switch_counts(page):
    tap(page, page.locator("#hotkey-switch"))
    tap(page, page.locator(".wk-offer summary"), after=100)
    tap(page, button(page, "250 Gold"), after=100)
    expect_gold(page, 250)


def test_a_button_looks_busy_and_takes_no_tap_until_its_reply(page, resumed):
    held = []
    page.route("**/wuerfelkrieg.php?*", lambda route: held.append(route))
    with page.expect_request("**/*op=roll*"):
        for name in ("Würfeln", "Zu Ende würfeln"):
            wait(page, A_WHILE_MS)
            button(page, name).click()
    expect(page.locator("[aria-busy=true]")).to_have_text("Würfeln")
    expect(button(page, "Würfeln")).to_have_css("opacity", "0.55")
    roll(page, 1, held[0].continue_)
    await_reply(page)
    assert len(held) == 1


def test_a_plain_form_looks_busy_and_is_not_sent_again_until_its_reply(page, player):
    set_gold(player, 0)
    page.reload()
    # To a browser, this is a page that has not come yet.
    page.route("**/topup.php", lambda route: route.fulfill(status=204))
    page.evaluate("""() => {
        window.sent = 0;
        window.setTimeout = () => {}; // the page's patience never ends
        addEventListener("submit", (event) => (sent += !event.defaultPrevented));
    }""")
    top_up = page.locator("[action$='topup.php'] button")
    for _ in range(2):
        wait(page, A_WHILE_MS)
        top_up.click()
    expect(top_up).to_have_attribute("aria-busy", "true")
    expect(top_up).to_have_css("opacity", "0.55")
    assert page.evaluate("sent") == 1
