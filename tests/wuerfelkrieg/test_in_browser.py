import re

import pytest

from tests.support.browser import PHONE, admit, expect, log_in, serious_axe_findings
from tests.support.game import load_dice, start_match, table
from tests.support.players import gold_of
from wuerfelkrieg.models import Match


def expect_gold(page, gold):
    expect(page.locator("[data-gold]")).to_have_attribute("data-gold", str(gold))


def roll(page, number, click):
    click()
    expect(page.locator("#wk-verdict")).to_contain_text(f"Runde {number} ")


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


@pytest.mark.parametrize(
    "options",
    [{}, {"viewport": PHONE}, {"java_script_enabled": False}],
    ids=["desktop", "phone", "no JavaScript"],
)
def test_a_whole_match_from_the_inn_and_back(open_page, player, options):
    page = open_page(reduced_motion="reduce", **options)

    def check_page():
        if "java_script_enabled" not in options:
            assert serious_axe_findings(page) == []
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    load_dice(player, "PODPP", word="Klee")
    log_in(page, player)
    page.get_by_role("link", name="Zur Kneipe").click()
    page.get_by_role("link", name="Würfelkrieg spielen").click()
    page.click(".wk-offer summary")
    page.get_by_label("Glückswort").fill("Klee")
    page.keyboard.press("Enter")
    check_page()
    button(page, "25 Gold").click()
    expect_gold(page, 475)
    for number in range(1, 5):
        roll(page, number, button(page, "Würfeln").click)
    check_page()
    roll(page, 5, button(page, "Zu Ende würfeln").click)
    expect(page.get_by_role("heading", name="Du gewinnst den Topf: 50 Gold!")).to_be_visible()
    check_page()
    page.reload()
    page.get_by_role("link", name="Zurück").click()
    expect(page).to_have_url(re.compile(r"/inn\.php$"))
    expect_gold(page, 525)


def test_the_keyboard_alone_plays_and_each_click_is_one_announced_request(page, player):
    load_dice(player, "OPOO")
    log_in(page, player)
    page.wait_for_load_state()
    with page.expect_navigation():
        page.keyboard.press("w")
    requests = []
    page.on("request", lambda request: ".php" in request.url and requests.append(request.method))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_gold(page, 490)
    roll(page, 1, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#wk-announcer")).to_contain_text("Runde 1 geht an Grimbald.")
    roll(page, 2, lambda: page.keyboard.press("W"))
    roll(page, 4, lambda: page.keyboard.press("e"))
    expect(page.locator("#wk-announcer")).to_contain_text("10 Gold")
    # One Enter too many must not stake again.
    page.keyboard.press("Enter")
    page.wait_for_load_state("networkidle")
    assert requests == ["POST"] * 4
    page.keyboard.press("n")
    expect_gold(page, 480)


def test_hotkeys_ignore_fields_modifiers_and_repeats_and_can_be_switched_off(page, player):
    def count_clicks_on_links():
        page.evaluate("""() => {
            window.clicks = 0;
            for (const link of document.links) link.onclick = () => (clicks++, false);
        }""")

    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    count_clicks_on_links()
    for modifier in ("Control", "Alt", "Meta"):
        page.keyboard.press(f"{modifier}+z")
    page.click(".wk-offer summary")
    page.get_by_label("Glückswort").press("z")
    page.click("h1")
    assert page.evaluate("clicks") == 0
    page.keyboard.down("z")
    page.keyboard.down("z")
    page.keyboard.up("z")
    assert page.evaluate("clicks") == 1

    page.uncheck("#hotkey-switch input")
    page.reload()
    count_clicks_on_links()
    page.keyboard.press("z")
    assert page.evaluate("clicks") == 0


SPINNING = """dice => dice.filter(
    die => die.getAnimations().some(each => each.effect.getTiming().iterations === Infinity)
).length"""


@pytest.mark.parametrize(("motion", "flying"), [("no-preference", 6), ("reduce", 0)])
def test_the_dice_fly_blank_from_the_tap_and_land_on_the_reply_unless_motion_is_unwanted(
    open_page, player, motion, flying
):
    page, held = open_page(reduced_motion=motion), []
    start_match(player, course="PPP")
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    roll(page, 1, button(page, "Würfeln").click)
    page.route("**/*op=roll*", lambda route: held.append(route))
    with page.expect_request("**/*op=roll*"):
        button(page, "Würfeln").click()
    dice = page.locator("#wk-dice svg")
    assert dice.evaluate_all(SPINNING) == flying
    pips = dice.evaluate_all("dice => dice.map(die => getComputedStyle(die).stroke)")
    assert pips.count("none") == flying
    roll(page, 2, held[0].continue_)
    assert dice.evaluate_all(SPINNING) == 0
    expect(dice.first).not_to_have_css("stroke", "none")
    expect(dice.first).to_have_css("animation-name", "wk-tumble" if flying else "none")


def test_the_dice_lie_as_before_while_a_reply_is_lost(page, player):
    start_match(player, course="PPP")
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    roll(page, 1, button(page, "Würfeln").click)
    click_unanswered(page, "Würfeln")
    assert page.locator("#wk-dice svg").evaluate_all(SPINNING) == 0
    expect(page.locator("#wk-dice svg").first).not_to_have_css("stroke", "none")


def click_unanswered(page, name, arrives=True, status=None):
    """The line stays down, or answers with `status`, until `mend_line`."""

    def lose(route):
        if arrives and route.request.method == "POST":
            route.fetch()
        route.fulfill(status=status) if status else route.abort()

    page.route("**/wuerfelkrieg.php*", lose)
    button(page, name).click()
    expect(page.locator(".wk-notice")).to_contain_text("Ob das gezählt hat, ist noch offen")


def mend_line(page):
    page.unroute_all(behavior="wait")
    expect(page.locator(".wk-notice")).to_contain_text("So stehen die Dinge")


@pytest.mark.parametrize("status", [None, 502])
def test_a_lost_reply_to_a_stake_is_called_unknown_until_the_page_finds_out(page, player, status):
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    click_unanswered(page, "250 Gold", status=status)
    expect(page.locator("[data-gold]")).to_have_text("?")
    expect(page.locator("#wk-announcer")).to_contain_text("noch offen")
    page.wait_for_event("request")  # a try that fails too
    mend_line(page)
    expect(page.locator("[data-gold]")).to_have_text("250")
    roll(page, 1, button(page, "Würfeln").click)
    assert (Match.objects.count(), gold_of(player)) == (1, 250)


def test_a_stake_that_never_arrived_is_offered_again_with_its_lucky_word(page, player):
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    page.click(".wk-offer summary")
    page.get_by_label("Glückswort").fill("Klee")
    click_unanswered(page, "250 Gold", arrives=False)
    mend_line(page)
    expect(page.locator("[data-gold]")).to_have_text("500")
    button(page, "50 Gold").click()
    expect_gold(page, 450)
    assert Match.objects.get().word == "Klee"


def test_a_lost_reply_to_the_last_roll_of_a_resumed_match_ends_in_its_result(page, player):
    start_match(player, course="PPP")
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    click_unanswered(page, "Zu Ende würfeln")
    mend_line(page)
    assert "Du gewinnst den Topf" in page.inner_text(".wk")
    expect_gold(page, 510)


def test_a_login_that_ends_while_the_page_finds_out_leads_to_the_login(page, player):
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    click_unanswered(page, "250 Gold")
    page.context.clear_cookies(name="sessionid")
    page.unroute_all(behavior="wait")
    expect(page).to_have_url(re.compile(r"/login\.php\?next=/wuerfelkrieg"))


def test_a_click_after_the_login_has_ended_leads_to_the_login_and_back(page, player):
    start_match(player)
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    page.context.clear_cookies(name="sessionid")
    button(page, "Würfeln").click()
    expect(page).to_have_url(re.compile(r"/login\.php\?next=/wuerfelkrieg"))
    assert (Match.objects.get().throws, gold_of(player)) == ("", 490)


def test_the_house_edge_follows_the_payout_as_the_admin_types(page, admin_user):
    admit(page, admin_user)
    page.goto(f"/admin/wuerfelkrieg/table/{table().pk}/change/")
    page.fill("[name=payout_percent]", "195")
    expect(page.locator(".field-house_edge .readonly")).to_have_text("2,5 %")
