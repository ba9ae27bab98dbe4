"""A second tap costs nothing on any page. The same inside LoGD is among the bridge's tests."""

from itertools import count

import pytest

from tests.support.browser import admit, expect
from tests.support.foreign_host import GAME
from tests.support.game import challenge, play_duel, play_match, start_match
from tests.support.players import gold_of, make_player, set_gold
from tests.support.slips import CONTROLS, OWN_CONTROLS, PHONES, Slips, cost_of_tap
from tests.support.still_clock import (
    A_WHILE_MS,
    STILL_CLOCK,
    TWO_TAPS_MS,
    await_reply,
    spot_of,
    tap,
    tap_at,
    wait,
)
from tests.wuerfelkrieg.test_in_browser import button
from wuerfelkrieg.models import Duel, Match

TABLE, DUELS = "wuerfelkrieg.php", "wuerfelkrieg.php?op=duels"
numbers = count()


def newcomer():
    return make_player(f"Gast {next(numbers)}")


def casino(player):
    return "casino.php"


def broke_in_the_inn(player):
    set_gold(player, 0)
    return "inn.php"


def table_with_news(player):
    play_duel(player, newcomer(), "OOO", stake=10)
    return TABLE


def broke_at_the_table(player):
    set_gold(player, 0)
    return TABLE


def match(player):
    return start_match(player, course="POPP").address


def result(player):
    return play_match(player, course="POPOP").address


def broke_at_the_result(player):
    set_gold(player, 100)
    return play_match(player, stake=100, course="OOO").address


def duels_result(player):
    return play_duel(newcomer(), player, "OOO", stake=10).match.address


def board(player):
    Duel.objects.filter(state="offered").update(state="void")  # those of earlier players
    rival = newcomer()
    for stake in 10, 250:
        challenge(rival, stake, rival=player), challenge(player, 10)
    challenge(rival, 50)
    return DUELS


def replay(player):
    return f"{TABLE}?op=duel&duel={play_duel(player, newcomer(), 'OOO').pk}&round=2"


def records(op):
    def scene(player):
        play_match(player)
        return f"{TABLE}?op={op}"

    return pytest.param(scene, id=op)


GAME_SCENES = [table_with_news, match, result, duels_result, board]
SITE_SCENES = [casino, broke_in_the_inn, broke_at_the_table, broke_at_the_result, replay]
SITE_SCENES += map(records, ["rules", "matches", "luck", "fame", "check"])


@pytest.fixture
def phone():
    return "360x640"


@pytest.fixture
def page(open_page, phone):
    page = open_page(is_hasty=True, viewport=PHONES[phone], has_touch=True, reduced_motion="reduce")
    page.add_init_script(STILL_CLOCK)
    return page


def slips(page, scene, folder="/"):
    def set_scene():
        admit(page, player := newcomer())
        address = folder + scene(player)
        return lambda: page.goto(address)

    return Slips(page, set_scene)


@pytest.mark.parametrize("phone", PHONES)
@pytest.mark.parametrize("scene", GAME_SCENES + SITE_SCENES)
def test_no_second_tap_on_the_site_moves_gold_ends_anything_or_logs_out(page, scene):
    assert slips(page, scene).of_second_taps(CONTROLS if scene is result else OWN_CONTROLS) == {}


@pytest.mark.parametrize("scene", GAME_SCENES)
def test_no_second_tap_in_a_foreign_host_does_either(page, scene, move_to_foreign_host):
    move_to_foreign_host()
    assert slips(page, scene, GAME.removesuffix(TABLE)).of_second_taps() == {}


@pytest.mark.parametrize("scene", [*GAME_SCENES, broke_at_the_table])
def test_no_button_costs_anything_just_after_a_tap_on_somebody_elses_page(page, scene):
    assert slips(page, scene).of_taps_from_elsewhere() == {}


def bring_under_the_finger(page, link, spot):
    """Moves a link to where the next page has something, and taps it."""
    place = f"position: fixed; left: {spot[0] - 9}px; top: {spot[1] - 9}px"
    link.evaluate("(link, place) => link.style.cssText = place", place)
    wait(page, A_WHILE_MS)
    tap_at(page, spot)


@pytest.fixture
def at_the_stakes(page, player):
    """A tap on the casino's link has just brought the stake of 10 gold under the finger."""
    admit(page, player)
    page.goto(f"/{TABLE}")
    spot = spot_of(button(page, "10 Gold"))
    page.goto("/casino.php")
    bring_under_the_finger(page, page.get_by_role("link", name="Würfelkrieg spielen"), spot)
    return spot


def test_a_stake_fades_in_under_the_finger_and_counts_after_a_second(page, player, at_the_stakes):
    opacities = []
    for pause, gold in (500, 500), (450, 500):
        wait(page, pause)
        opacities.append(
            float(button(page, "10 Gold").evaluate("b => getComputedStyle(b).opacity"))
        )
        tap_at(page, at_the_stakes)
        assert gold_of(player) == gold
    assert 0.3 < opacities[0] < opacities[1] < 1
    wait(page, 50)
    tap_at(page, at_the_stakes)
    assert gold_of(player) == 490


def test_a_tap_elsewhere_counts_at_once(page, player, at_the_stakes):
    expect(button(page, "250 Gold")).to_have_css("opacity", "1")
    tap(page, button(page, "250 Gold"), after=50)
    assert gold_of(player) == 250


def test_a_stake_that_was_already_there_counts_just_after_a_tap_beside_it(page, player):
    admit(page, player)
    page.goto(f"/{TABLE}")
    wait(page, A_WHILE_MS)
    spot_of(page.locator(".wk-offer summary"))
    fold = page.locator(".wk-offer summary").bounding_box()
    stake = button(page, "500 Gold").bounding_box()
    tap_at(page, (stake["x"] + 30, fold["y"] + 10))
    wait(page, TWO_TAPS_MS)
    tap_at(page, (stake["x"] + 30, stake["y"] + stake["height"] - 6))
    assert (page.locator(".wk-felt").count(), gold_of(player)) == (1, 0)


def test_the_second_is_counted_from_a_slow_reply_and_not_from_the_tap(page, player):
    rival, held = newcomer(), []
    first, second = (challenge(rival, stake) for stake in (10, 250))
    admit(page, player)
    page.goto(f"/{DUELS}")
    wait(page, A_WHILE_MS)
    Duel.objects.filter(pk=first.pk).update(state="withdrawn")
    page.route("**/*op=take*", lambda route: held.append(route), times=1)
    spot = spot_of(button(page, "Annehmen").first)
    with page.expect_request("**/*op=take*"):
        page.touchscreen.tap(*spot)
    wait(page, 3000)
    held[0].continue_()
    await_reply(page)
    for gold in 500, 250:
        wait(page, TWO_TAPS_MS)
        tap_at(page, spot)
        assert gold_of(player) == gold
    assert Match.objects.get().duel == second


@pytest.mark.parametrize("label", ["Ablehnen", "Zurückziehen"])
def test_a_hotkey_struck_twice_ends_one_challenge(page, player, label):
    admit(page, player)
    page.goto(f"/{board(player)}")
    key = button(page, label).first.get_attribute("data-key")
    for pause, ended in (A_WHILE_MS, 1), (TWO_TAPS_MS, 1), (TWO_TAPS_MS, 2):
        wait(page, pause)
        page.keyboard.press(key)
        await_reply(page)
        assert Duel.objects.exclude(state="offered").count() == ended


def test_enter_struck_twice_on_withdraw_posts_no_new_challenge(page, player):
    challenge(player, 10)
    admit(page, player)
    page.goto(f"/{DUELS}")
    button(page, "Zurückziehen").focus()
    for pause, gold in (A_WHILE_MS, 500), (TWO_TAPS_MS, 500), (TWO_TAPS_MS, 490):
        wait(page, pause)
        page.keyboard.press("Enter")
        await_reply(page)
        assert gold_of(player) == gold


def test_a_hosts_own_button_waits_only_if_our_page_has_brought_it_under_the_finger(
    page, player, move_to_foreign_host
):
    move_to_foreign_host()
    admit(page, player)
    page.goto(f"{GAME}?op=rules")
    log_out = page.get_by_role("button", name="Log out")
    wait(page, 0)
    expect(log_out).to_be_enabled()
    page.goto(GAME)
    page.add_init_script(
        "addEventListener('DOMContentLoaded', () => document.querySelector('footer')"
        ".style.cssText = 'position: fixed; inset: 300px 0 auto')"
    )
    bring_under_the_finger(page, page.locator(".navs [href*='op=fame']"), (40, 315))
    wait(page, TWO_TAPS_MS)
    assert cost_of_tap(page, (40, 315)) == []
    wait(page, TWO_TAPS_MS)
    assert cost_of_tap(page, (40, 315)) == ["logins"]


def test_without_the_script_every_new_stake_waits_a_second(page, player):
    page.route("**/taps*.js", lambda route: route.abort())
    admit(page, player)
    page.goto(f"/{TABLE}")
    page.evaluate("""() => {
        for (const stake of document.querySelectorAll("[name=stake]")) stake.before(stake);
        window.fades = document.getAnimations();
        fades.forEach(fade => fade.pause());
    }""")  # they start anew, since loading may have taken over a second
    for elapsed, gold in (950, 500), (1000, 490):
        page.evaluate("time => fades.forEach(fade => fade.currentTime = time)", elapsed)
        tap_at(page, spot_of(button(page, "10 Gold")))
        assert gold_of(player) == gold
