"""The sheet on a phone, in real Chromium."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.marias.evening import RULES, totals, url
from tests.support.browser import PHONE, log_in, serious_axe_findings

# Counts what the page itself receives, across reloads.
COUNT_TAPS = (
    "addEventListener('touchend', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
)


@pytest.fixture
def phone(open_page, live_server):
    def phone(language="en", **options):
        page = open_page(viewport=PHONE, has_touch=True, **options)
        cookie = {"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return phone


def tap(page, *chips):
    for chip in chips:
        name, _, value = chip.partition("=")
        page.tap(f"[name={name}]" + (f"[value='{value}']" if value else ""))


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.tap()


def check_page(page):
    assert serious_axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_short_evening_in_czech(phone, open_page, player):
    page = phone("cs")
    log_in(page, player)
    page.goto("/inn.php")
    press(page, "Mariáš", "link")
    check_page(page)
    press(page, "Založit nový lístek", "link")
    for seat, name in enumerate(["Jana", "Petr", "Karel", "Eva"], start=1):
        page.get_by_label(f"{seat}. hráč").fill(name)
    check_page(page)
    press(page, "Jdeme hrát")

    tap(page, "points=60")
    expect(page.locator("#verdict")).to_have_text(
        "Jana bere 0,40 Kč. Petr a Karel platí po 0,20 Kč."
    )
    press(page, "Zapsat")
    tap(page, "bid=hundred_seven", "red", "points=70", "hundred_fleks=1")
    tap(page, "declarer_marriages=40", "declarer_marriages=20a", "defence_marriages=40")
    expect(page.locator("#defence_marriages-error")).to_contain_text("Trumfová hláška je jen jedna")
    check_page(page)
    tap(page, "defence_marriages=40")
    expect(page.locator("#bill")).to_contain_text("130 bodů, 30 nad sto")
    check_page(page)
    press(page, "Zapsat")
    tap(page, "bid=betl", "result=won")
    press(page, "Zapsat")

    press(page, "3. Betl", "link")
    check_page(page)
    press(page, "Opravit tuto hru", "link")
    tap(page, "result=lost")
    press(page, "Uložit")
    press(page, "Stav", "link")
    payments = ["Karel → Petr 15,80 Kč", "Eva → Petr 11,20 Kč", "Eva → Jana 1,40 Kč"]
    expect(page.locator(".payments li")).to_have_text(payments)
    check_page(page)

    press(page, "Stůl", "link")
    press(page, "Vytvořit odkaz")
    check_page(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Zkopírovat odkaz").tap()
    expect(page.locator("#copy-link")).to_have_text("Zkopírováno")
    friend = open_page(viewport=PHONE)
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator(".payments li")).to_have_text(payments)
    check_page(friend)
    press(page, "Zrušit odkaz")
    assert friend.reload().status == 404


def test_an_ordinary_deal_takes_two_to_five_taps(phone, player, sheet_of_four):
    page = phone()
    page.add_init_script(COUNT_TAPS)
    log_in(page, player)
    page.goto(url("sheet", sheet_of_four.pk))

    def taps_for(*chips):
        page.evaluate("sessionStorage.taps = 0")
        tap(page, *chips)
        press(page, "Record")
        return int(page.evaluate("sessionStorage.taps"))

    assert taps_for("points=60") == 2
    assert taps_for("bid=seven", "red", "points=50", "declarer_marriages=20a") == 5
    # Petr was to sit out. He declares instead, so Jana does.
    petr = sheet_of_four.players.get(name="Petr").pk
    assert taps_for(f"declarer={petr}", "bid=betl", "result=won", "game_fleks=1") == 5
    assert totals(sheet_of_four) == {"Jana": 40, "Petr": 620, "Karel": -340, "Eva": -320}


def test_a_deal_is_previewed_and_recorded_without_javascript(phone, player, sheet):
    page = phone(java_script_enabled=False)
    log_in(page, player)
    page.goto(url("sheet", sheet.pk))
    tap(page, "bid=durch")
    expect(page.locator(".ask-points")).to_be_hidden()
    press(page, "Record")
    expect(page.locator("#result-error")).to_have_text("Choose whether the contract was made.")
    tap(page, "result=won")
    press(page, "Show the bill")
    expect(page.locator("#bill")).to_contain_text("Durch made")
    press(page, "Record")
    assert totals(sheet) == {"Jana": 400, "Petr": -200, "Karel": -200}


def test_a_lost_connection_takes_the_old_preview_away(phone):
    page = phone()
    page.goto(url("calculator"))
    tap(page, "points=60")
    expect(page.locator("#bill")).to_contain_text("Game won")
    page.context.set_offline(True)
    tap(page, "points=10")
    expect(page.locator("#verdict")).to_contain_text("No preview just now")
    expect(page.locator("#bill")).to_be_empty()


def test_the_calculator_keeps_the_deal_when_its_rules_change(phone):
    page = phone()
    page.goto(url("calculator"))
    tap(page, "bid=betl", "result=won")
    for fold in page.locator("summary").all():
        fold.tap()
    check_page(page)
    tap(page, "rules-preset=csm_voleny")
    press(page, "Apply the rules")
    tap(page, "players=4")
    expect(page.locator("#verdict")).to_contain_text("The declarer gets 9.00 Kč.")


COUNT = "points declarer_marriages defence_marriages"
SEVEN = "seven_result seven_fleks"
QUESTIONS = [
    ("", "", f"{COUNT} game_fleks quiet_seven"),
    ("", "points=won", "points game_fleks quiet_seven"),
    ("", "bid=seven", f"{COUNT} {SEVEN} game_fleks"),
    ("", "seven_against", f"{COUNT} {SEVEN} game_fleks"),
    ("", "hundred_against", f"{COUNT} hundred_fleks quiet_seven"),
    ("", "bid=hundred_seven", f"{COUNT} {SEVEN} hundred_fleks"),
    (
        "",
        "bid=hundred declarer_marriages=40 declarer_marriages=20b",
        f"{COUNT} first_marriage hundred_fleks quiet_seven",
    ),
    ("", "hundred_against seven_against bid=betl", "result game_fleks"),
    ("", "bid=two_sevens", f"result {COUNT} game_fleks"),
    ("", "bid=two_sevens_hundred", f"result {COUNT} game_fleks hundred_fleks"),
    ("two_sevens_mode=multiply", "bid=two_sevens_hundred", f"result {COUNT} game_fleks"),
    ("two_sevens_quiet=False", "bid=two_sevens", "result game_fleks"),
    (
        "game_beside_against=True",
        "hundred_against",
        f"{COUNT} game_fleks hundred_fleks quiet_seven",
    ),
    ("entry=simple", "", "points defence_points game_fleks quiet_seven"),
]


def test_the_form_shows_only_what_the_contract_needs(phone):
    page = phone(java_script_enabled=False)
    usual = "&".join(f"{name}={value}" for name, value in RULES.items())
    for rule, chips, needed in QUESTIONS:
        page.goto(f"{url('calculator')}?{usual}&rules-{rule}")
        tap(page, *chips.split())
        shown = page.locator(".question:visible .chip:first-child input").all()
        assert {chip.get_attribute("name") for chip in shown} == {"bid", *needed.split()}, chips
