"""The game's scripts and styles among a host's own, with the real libraries."""

import pytest
from django.http import HttpRequest

from casino.http import content_security
from tests.support.browser import PHONE, admit, expect
from tests.support.foreign_host import GAME, LIBRARIES, STYLESHEETS
from tests.support.game import start_match
from tests.support.still_clock import TWO_TAPS_MS
from tests.wuerfelkrieg.test_in_browser import button, expect_gold, roll
from wuerfelkrieg.models import Match

each_library = pytest.mark.parametrize("library", LIBRARIES)


@pytest.fixture
def library():
    return None


@pytest.fixture
def page(open_page, player, move_to_foreign_host, library):
    move_to_foreign_host(library)
    page = open_page(is_hasty=True, reduced_motion="reduce")
    admit(page, player)
    page.goto("/home/")
    page.evaluate("window.wasNeverReloaded = true")
    return page


def go_home(page):
    # Emptied first, so that a page which is home already also waits for the reply.
    page.evaluate("document.querySelector('main > h2')?.remove()")
    page.click("header >> text=Home")
    expect(page.locator("main")).to_have_text("Welcome")


def go_play(page):
    page.click("header >> text=Play")
    # The libraries load the scripts after the page is shown.
    page.wait_for_function("""() => {
        const frame = document.querySelector(".wk-frame");
        return frame?.wkGuardsTaps && frame.wkHasHotkeys && frame.wkWatchesBack
            && frame.querySelector("[data-stage]").wkIsSwapped;
    }""")
    page.wait_for_timeout(TWO_TAPS_MS)


def listeners_on_the_page(page):
    page.wait_for_function("true")  # Playwright adds listeners of its own, once
    tools = page.context.new_cdp_session(page)
    count = """[window, document].flatMap(each => Object.values(getEventListeners(each)).flat())
        .map(listener => listener.type).sort()"""
    options = {"expression": count, "includeCommandLineAPI": True, "returnByValue": True}
    events = tools.send("Runtime.evaluate", options)["result"]["value"]
    return [event for event in events if event != "submit"]  # Turbo adds one at the first form


@each_library
def test_each_visit_posts_a_move_once_and_leaves_nothing_behind(page, player):
    start_match(player, course="POPOP")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    go_home(page)
    hosts_own = listeners_on_the_page(page)
    for visit in (1, 2):
        go_play(page)
        roll(page, 2 * visit - 1, button(page, "Würfeln").click)
        roll(page, 2 * visit, lambda: page.keyboard.press("w"))
        go_home(page)
    assert len(posts) == len(Match.objects.get().rounds) == 4
    assert listeners_on_the_page(page) == hosts_own
    assert page.evaluate("wasNeverReloaded")


@each_library
def test_back_shows_the_match_as_it_stands_and_it_can_be_played(page, player):
    go_play(page)
    go_home(page)
    start_match(player, course="PPP")  # in another tab
    page.evaluate("history.back()")
    expect_gold(page, 490)
    page.wait_for_load_state()
    roll(page, 1, button(page, "Würfeln").click)


@each_library
def test_a_reply_that_comes_after_the_player_has_left_leaves_the_hosts_page_alone(page):
    go_play(page)
    held = []
    page.route("**/*op=stake*", lambda route: held.append(route))
    button(page, "250 Gold").click()
    go_home(page)
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.wait_for_timeout(TWO_TAPS_MS)
    assert (page.url.endswith("/home/"), page.evaluate("wasNeverReloaded")) == (True, True)


@pytest.mark.parametrize("library", ["Turbo"])
def test_a_form_that_answers_without_a_redirect_works_under_turbo(page):
    go_play(page)
    page.click(".navs [href*='op=check']")
    page.wait_for_timeout(TWO_TAPS_MS)
    page.fill("[name=seed]", "no seed")
    page.click(".wk-inquiry button")
    expect(page.locator(".wk-notice")).to_be_visible()


def test_the_hosts_own_controls_get_every_tap_and_none_of_our_hotkeys(page):
    page.goto(GAME)
    page.get_by_label("Dark").dblclick()
    expect(page.get_by_label("Dark")).not_to_be_checked()
    page.get_by_role("link", name="Home").evaluate("link => link.dataset.key = '5'")
    page.keyboard.press("1")  # the focus is still on the host's checkbox
    page.click(".wk h2")
    page.keyboard.press("5")
    expect_gold(page, 0)
    assert Match.objects.get().stake == 500


def test_headings_and_stories_take_the_hosts_fonts(page):
    page.goto(GAME)
    for heading in page.locator("h2").all():
        expect(heading).to_have_css("font-family", "cursive")
    expect(page.locator(".wk-story")).to_have_css("font-family", "sans-serif")


@pytest.mark.parametrize("library", STYLESHEETS)
def test_a_hosts_stylesheet_leaves_stakes_lists_and_links_as_they_are(page):
    page.set_viewport_size(PHONE)
    page.goto(GAME)
    stakes = [stake.bounding_box() for stake in page.locator(".wk-stakes button").all()]
    legend = page.locator("legend").bounding_box()
    assert all(stake["y"] >= legend["y"] + legend["height"] for stake in stakes)
    assert len({round(stake["x"]) for stake in stakes}) == 2
    expect(page.locator("legend")).to_have_css("font-size", "16px")
    expect(page.locator(".wk-story")).not_to_have_css("margin-bottom", "0px")
    button(page, "10 Gold").click()
    page.wait_for_timeout(TWO_TAPS_MS)
    button(page, "Zu Ende").click()
    expect(page.locator(".wk-fold a")).to_have_css("text-decoration-line", "underline")
    page.goto(f"{GAME}?op=rules")
    expect(page.locator(".wk-steps")).to_have_css("list-style-type", "decimal")


MODALS = {
    "Bootstrap": """async () => {
        await import("/packages/bootstrap/dist/js/bootstrap.bundle.js");
        document.body.insertAdjacentHTML("beforeend", "<div class=modal><p class=modal-dialog>");
        const modal = new bootstrap.Modal(".modal", { focus: false });
        modal.show();
        window.closeModal = () => modal.hide();
    }""",
    None: """() => {
        const dialog = document.body.appendChild(document.createElement("dialog"));
        dialog.showModal();
        window.closeModal = () => dialog.close();
    }""",
}


@pytest.mark.parametrize("library", MODALS)
def test_no_hotkey_acts_behind_a_modal(page, library):
    page.goto(GAME)
    page.evaluate(MODALS[library])
    page.keyboard.press("1")
    page.evaluate("closeModal()")
    # A bare expression is evaluated again for each look, which the page's policy forbids.
    page.wait_for_function("() => document.activeElement === document.body")
    page.keyboard.press("5")
    expect_gold(page, 0)
    assert Match.objects.get().stake == 500


def test_a_player_switches_hotkeys_off_for_good(page):
    page.goto(GAME)
    page.get_by_label("Hotkeys").uncheck()
    page.reload()
    page.keyboard.press("1")
    page.wait_for_timeout(TWO_TAPS_MS)
    page.get_by_label("Hotkeys").check()
    page.keyboard.press("5")
    expect_gold(page, 0)


def test_a_host_colours_the_main_button_and_shows_the_gold_itself(page):
    page.goto(GAME)
    page.add_style_tag(content="body { --wk-primary: rgb(0, 0, 200); --wk-vitals: none }")
    page.evaluate("document.querySelector('header').innerHTML += '<b data-gold></b>'")
    button(page, "10 Gold").click()
    expect(page.locator("header b")).to_have_text("490")
    expect(page.locator(".vitals")).to_be_hidden()
    expect(button(page, "Würfeln")).to_have_css("background-color", "rgb(0, 0, 200)")


def test_the_game_runs_under_a_policy_that_allows_scripts_by_nonce_alone(page, monkeypatch):
    monkeypatch.setattr(content_security, "POLICY", "script-src 'nonce-c2VjcmV0'")
    monkeypatch.setattr(HttpRequest, "csp_nonce", "c2VjcmV0", raising=False)
    page.goto(GAME)
    page.keyboard.press("5")
    expect_gold(page, 0)


def test_the_room_that_a_link_names_outlasts_clicks_and_a_reload(page):
    page.goto("/games/?next=/home/")
    button(page, "500 Gold").click()
    expect_gold(page, 0)
    page.reload()
    page.wait_for_timeout(TWO_TAPS_MS)
    button(page, "Zu Ende").click()
    page.click(".navs >> text=Zum Tisch")
    page.wait_for_url("**/wuerfelkrieg.php?table=*&next=/home/")
    expect(page.get_by_role("link", name="Zurück")).to_have_attribute("href", "/home/")
