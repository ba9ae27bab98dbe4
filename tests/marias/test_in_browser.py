"""The sheet on a phone, in real Chromium."""

import pytest
from django.conf import settings

from marias import sheets
from marias.terms import Terms
from tests.marias.evening import RULES, ids, play, seat, totals, url
from tests.support.browser import PHONE, admit, expect, log_in, serious_axe_findings
from tests.support.players import PASSWORD

pytestmark = pytest.mark.slow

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


@pytest.fixture
def keeper(phone, player):
    page = phone()
    admit(page, player)
    return page


def tap(page, *chips):
    for chip in chips:
        name, _, value = chip.partition("=")
        page.tap(f"[name={name}]" + (f"[value='{value}']" if value else ""))


def press(page, name, role="button"):
    with page.expect_event("load"):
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
    for number, name in enumerate(["Jana", "Petr", "Karel", "Eva"], start=1):
        page.get_by_label(f"{number}. hráč").fill(name)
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
    page.wait_for_timeout(500)  # or it would be a double tap
    tap(page, "defence_marriages=40")
    expect(page.locator("#bill")).to_contain_text("130 bodů, 30 nad sto")
    check_page(page)
    press(page, "Zapsat")
    tap(page, "bid=betl", "result=won")
    press(page, "Zapsat")

    press(page, "3. Betl", "link")
    check_page(page)
    press(page, "Opravit tento zápis", "link")
    tap(page, "result=lost")
    press(page, "Uložit")
    press(page, "Stav", "link")
    payments = ["Karel → Petr 15,80 Kč", "Eva → Petr 11,20 Kč", "Eva → Jana 1,40 Kč"]
    expect(page.locator(".payments li")).to_contain_text(payments)
    check_page(page)

    press(page, "Stůl", "link")
    press(page, "Vytvořit odkaz")
    check_page(page)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Zkopírovat odkaz").tap()
    expect(page.locator("#copy-link")).to_have_text("Zkopírováno")
    friend = open_page(viewport=PHONE, locale="cs-CZ")
    friend.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(friend.locator(".payments li")).to_have_text(payments)
    check_page(friend)
    page.get_by_text("Zrušit odkaz").tap()
    assert friend.reload().status == 200
    press(page, "Ano, odkaz zrušit")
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


def test_the_calculators_bill_follows_the_lit_answers_and_the_chosen_rules(phone):
    page = phone()
    page.goto(url("calculator"))
    tap(page, "bid=betl", "result=won")
    press(page, "Score sheets", "link")
    page.go_back()
    expect(page.locator("[value=betl]")).to_be_checked()
    expect(page.locator("#verdict")).to_contain_text("gets 2.00 Kč")
    tap(page, "bid=game", "points=60")
    for fold in page.locator("summary").all():
        fold.tap()
    page.select_option("[name=rules-entry]", "simple")
    expect(page.locator("#verdict")).to_have_text("Choose the defence's points too.")
    tap(page, "defence_points=30")
    expect(page.locator("#verdict")).to_contain_text("gets 0.40 Kč")


def test_the_sitter_comes_back_after_a_mistaken_tap(keeper, sheet_of_four):
    players = ids(sheet_of_four)
    keeper.goto(url("sheet", sheet_of_four.pk))
    tap(keeper, f"declarer={players['Eva']}", f"declarer={players['Petr']}", "points=60")
    press(keeper, "Record")
    assert totals(sheet_of_four) == {"Jana": -20, "Petr": 40, "Karel": -20, "Eva": 0}


def test_quick_taps_on_different_answers_count_and_a_double_tap_acts_once(phone, player, sheet):
    page = phone(is_hasty=True)
    log_in(page, player)
    page.goto(url("sheet", sheet.pk))
    page.wait_for_timeout(500)  # since the login's button
    chips = ["[name=points][value='60']", "[name=red]", "[name=red]"]
    chips += [f"[name=declarer_marriages][value='{twenty}']" for twenty in ("20a", "20b")]
    with page.expect_event("load"):
        page.evaluate(
            "taps => taps.forEach(tap => document.querySelector(tap).click())",
            [*chips, ".bar .primary", ".bar .primary"],
        )
    expect(page.locator(".notice")).to_have_count(0)
    bill = sheet.entries.get().bill
    assert (bill["red"], bill["points"]["declarer"]) == (2, 100)


def record_in_vain(page, sheet, failure=lambda route: route.abort()):
    """Pages load, but every POST fails until the routes are removed."""
    page.goto(url("sheet", sheet.pk))
    page.route(
        "**/marias/**",
        lambda route: failure(route) if route.request.method == "POST" else route.continue_(),
    )
    tap(page, "points=60", "red")
    page.get_by_role("button", name="Record").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The next deal must wait")


def test_a_deal_sent_with_no_network_waits_and_is_sent_once(keeper, sheet):
    keeper.goto(url("sheet", sheet.pk))
    keeper.context.set_offline(True)
    tap(keeper, "points=60", "red")
    keeper.get_by_role("button", name="Record").tap()
    expect(keeper.get_by_role("dialog")).to_contain_text("Your last entry is waiting")
    expect(keeper.locator("[name=red]")).to_be_checked()
    check_page(keeper)
    keeper.context.set_offline(False)
    expect(keeper.locator(".last-deal")).to_contain_text("1. Game ♥")
    assert sheet.entries.count() == 1


@pytest.mark.parametrize(
    "failure",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502),
        lambda route: route.fulfill(status=302, headers={"Location": "/"}),
    ],
    ids=["a dead link", "a restart", "a hotspot's login"],
)
def test_a_waiting_deal_is_sent_again_until_it_is_recorded(keeper, sheet, failure):
    record_in_vain(keeper, sheet, failure)
    keeper.wait_for_event("request", lambda request: request.method == "POST")
    keeper.unroute_all(behavior="wait")
    expect(keeper.locator(".last-deal")).to_contain_text("1. Game ♥")
    assert sheet.entries.count() == 1


def test_a_waiting_deal_holds_up_the_next_and_outlives_its_page(keeper, sheet):
    chip = keeper.locator("[name=points][value='10']")
    record_in_vain(keeper, sheet)
    for _ in range(2):
        keeper.keyboard.press("Escape")
        expect(keeper.get_by_role("dialog")).to_be_visible()
    chip.tap(force=True)
    expect(chip).not_to_be_checked()
    keeper.goto(url("score", sheet.pk))
    expect(keeper.get_by_role("dialog")).to_be_visible()
    later = keeper.context.new_page()
    keeper.close()
    later.goto(url("score", sheet.pk))
    expect(later.locator(".history tbody th")).to_have_text(["1. Game ♥"])


def test_a_deal_in_a_second_tab_waits_for_the_first_and_keeps_its_answers(keeper, sheet):
    second = keeper.context.new_page()
    second.goto(url("sheet", sheet.pk))
    record_in_vain(keeper, sheet)
    tap(second, "bid=betl", "result=won")
    press(second, "Record")
    expect(second.locator(".last-deal")).to_contain_text("1. Game ♥")
    press(second, "Record")
    expect(second.locator(".last-deal")).to_contain_text("2. Betl")


def test_a_stopped_deal_is_never_sent_again(keeper, sheet):
    record_in_vain(keeper, sheet)
    keeper.get_by_role("button", name="Stop sending").tap()
    expect(keeper.locator("#unsaved")).to_contain_text("No longer being sent.")
    keeper.unroute_all(behavior="wait")
    keeper.evaluate("dispatchEvent(new Event('online'))")
    press(keeper, "Next deal", "link")
    tap(keeper, "bid=betl", "result=won")
    press(keeper, "Record")
    assert sheet.entries.get().bill["deal"]["contract"] == "betl"


def test_a_waiting_deal_asks_again_if_the_rules_have_changed(keeper, sheet):
    record_in_vain(keeper, sheet)
    sheets.change_terms(sheet, Terms(base=100))
    keeper.unroute_all(behavior="wait")
    expect(keeper.locator("#unsaved")).to_contain_text("Check the new bill")
    expect(keeper.locator("[name=red]")).to_be_checked()
    assert sheet.entries.count() == 0


def lose_reply(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize("route", ["sheet", "table"])
def test_after_a_lost_reply_the_entry_is_named_and_not_called_unsaved(keeper, sheet, route):
    answers = "Declarer: Jana · Contract: Game · Hearts · Card points, declarer : defence: 60 : 30"
    record_in_vain(keeper, sheet, lose_reply)
    if route != "sheet":
        keeper.goto(url(route, sheet.pk))
    expect(keeper.get_by_role("dialog")).to_contain_text(answers)
    keeper.get_by_role("button", name="Stop sending").tap()
    notice = keeper.get_by_role("alert")
    expect(notice).to_contain_text(f"may be on the sheet already, so look under Score: {answers}")
    expect(notice).to_be_in_viewport()
    expect(keeper.locator("main")).not_to_contain_text("Not saved")
    assert sheet.entries.count() == 1


def test_a_waiting_payment_is_named_even_if_its_preview_never_came(keeper, sheet):
    keeper.goto(url("payment", sheet.pk))
    keeper.context.set_offline(True)
    tap(keeper, f"payer={ids(sheet)['Petr']}", f"payee={ids(sheet)['Jana']}")
    keeper.fill("[name=amount]", "5")
    keeper.get_by_role("button", name="Record").tap()
    named = "Payment · Pays: Petr · Gets: Jana · Amount in Kč: 5"
    expect(keeper.locator("#outbox-entry")).to_have_text(named)


@pytest.mark.parametrize(
    ("answer", "role", "deals"), [("Yes, drop mine", "link", 1), ("No, record it too", "button", 2)]
)
def test_one_deal_on_two_phones_asks_the_second(keeper, phone, player, sheet, answer, role, deals):
    admit(second := phone(), player)
    for page in keeper, second:
        page.goto(url("sheet", sheet.pk))
        tap(page, "points=60")
    for page in keeper, second:
        press(page, "Record")
    expect(second.locator("#unseen")).to_contain_text("1. Game: Jana gets 0.40 Kč.")
    expect(second.locator("#unseen")).to_be_in_viewport(ratio=1)
    check_page(second)
    press(second, answer, role)
    expect(second.locator(".last-deal")).to_contain_text(f"{deals}. Game")
    second.go_back()
    assert sheet.entries.count() == deals


def test_a_deleted_entry_is_undone_also_after_back(keeper, sheet):
    keeper.goto(url("deal", sheet.pk, play(sheet).key))
    press(keeper, "Delete this entry")
    keeper.go_back()
    expect(keeper.locator(".notice")).to_contain_text("Deleted: “1. Game: Jana gets 0.40 Kč.")
    check_page(keeper)
    press(keeper, "Undo")
    expect(keeper.locator(".history tbody th")).to_have_text(["1. Game"])
    press(keeper, "Table", "link")
    press(keeper, "Delete this sheet", "link")
    check_page(keeper)


# A browser without a screen refuses every wake lock.
FAKE_WAKE_LOCK = """{
    window.locks = [];
    navigator.wakeLock.request = async () => {
        if (window.isRefused) throw new DOMException("Low battery", "NotAllowedError");
        const lock = { released: false, release: async () => (lock.released = true) };
        return locks.push(lock) && lock;
    };
}"""


def test_the_screen_stays_on_from_page_to_page_while_the_switch_is_on(keeper, sheet):
    def await_locks(count):
        keeper.wait_for_function(
            "n => locks.filter(lock => !lock.released).length === n", arg=count
        )

    def return_to_the_tab():
        keeper.evaluate("locks.forEach(lock => lock.release())")
        keeper.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    keeper.add_init_script(FAKE_WAKE_LOCK)
    keeper.goto(url("sheet", sheet.pk))
    switch = keeper.get_by_role("switch", name="Keep the screen on")
    assert keeper.evaluate("locks") == []
    switch.tap()
    await_locks(1)
    press(keeper, "Score", "link")
    await_locks(1)
    keeper.evaluate("isRefused = true")
    return_to_the_tab()
    expect(keeper.get_by_text("does not allow it")).to_be_visible()
    keeper.evaluate("isRefused = false")
    return_to_the_tab()
    await_locks(1)
    switch.tap()
    await_locks(0)
    keeper.reload()
    expect(switch).not_to_be_checked()


def test_a_link_that_the_browser_refuses_to_copy_is_selected(keeper, sheet):
    sheets.share(sheet, "en")
    keeper.goto(url("table", sheet.pk))
    keeper.get_by_role("button", name="Copy the link").tap()
    keeper.wait_for_function("key => String(getSelection()).includes(key)", arg=str(sheet.link_key))


def test_a_browser_without_a_wake_lock_offers_no_switch(keeper, sheet):
    keeper.add_init_script("delete Navigator.prototype.wakeLock")
    keeper.goto(url("sheet", sheet.pk))
    expect(keeper.get_by_text("Keep the screen on")).to_be_hidden()


def test_a_deal_whose_reply_was_lost_counts_once(keeper, sheet):
    record_in_vain(keeper, sheet, lose_reply)
    assert sheet.entries.count() == 1
    keeper.unroute_all(behavior="wait")
    expect(keeper.locator(".notice")).to_contain_text("on the sheet once")
    assert sheet.entries.count() == 1


def test_a_deal_outlives_the_login(keeper, player, sheet):
    keeper.goto(url("sheet", sheet.pk))
    tap(keeper, "bid=betl", "result=won")
    keeper.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    press(keeper, "Record")
    expect(keeper.locator(".notice")).to_contain_text("your waiting entry is sent")
    keeper.fill("[name=username]", player.username)
    keeper.fill("[name=password]", PASSWORD)
    press(keeper, "Log in")
    expect(keeper.locator(".last-deal")).to_contain_text("1. Betl")
    assert totals(sheet)["Jana"] == 200


def test_a_renonc_and_a_payment_reach_the_shared_page_by_themselves(keeper, phone, sheet):
    sheets.share(sheet, "en")
    friend = phone()
    friend.clock.install()
    friend.goto(url("shared_score", sheet.link_key))
    keeper.goto(url("sheet", sheet.pk))
    press(keeper, "Record a renonc", "link")
    tap(keeper, f"payer={ids(sheet)['Karel']}")
    check_page(keeper)
    press(keeper, "Record")
    press(keeper, "Pay up", "link")
    with keeper.expect_event("load"):
        keeper.locator(".payments a").first.tap()
    expect(keeper.locator("#verdict")).to_have_text("To record: Karel → Jana, 2.00 Kč.")
    check_page(keeper)
    press(keeper, "Record")
    friend.clock.run_for(4000)
    expect(friend.locator(".history tbody th")).to_have_text(["Payment", "Renonc (10 × 0.20 Kč)"])
    expect(friend.locator(".payments li")).to_have_text(["Karel → Petr 2.00 Kč"])
    friend.context.set_offline(True)
    friend.clock.run_for(4000)
    expect(friend.locator("#out-of-date")).to_be_visible()


def test_a_correction_offers_whoever_is_ticked_in(keeper, sheet):
    key = play(sheet).key
    seat(sheet, "Jana", "Petr", "Eva")
    players = ids(sheet)
    keeper.goto(url("correct_deal", sheet.pk, key))
    keeper.tap("summary")
    tap(keeper, f"present={players['Karel']}", f"present={players['Eva']}")
    tap(keeper, f"declarer={players['Eva']}")
    check_page(keeper)
    press(keeper, "Save")
    assert totals(sheet) == {"Jana": -20, "Petr": -20, "Karel": 0, "Eva": 40}


def test_four_long_names_are_whole_and_on_the_screen(keeper, player):
    long_names = ["František Novák", "František Nový", "Bohumila", "Maxmilián"]
    sheet = sheets.open_sheet(player, long_names, Terms(base=100_00))
    play(sheet, *long_names[:2], bid="durch", result="won")
    keeper.goto(url("score", sheet.pk))
    boxes = keeper.locator(".standings dt, .history thead th, .scrolls")
    assert boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)") == [0] * 9


BROKEN_NAMES = """names => {
    const broken = [], texts = document.createTreeWalker(document.querySelector("main"), 4);
    while (texts.nextNode()) {
        for (const { 0: name, index } of texts.currentNode.data.matchAll(names.join("|"))) {
            const range = new Range();
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + name.length);
            const room = texts.currentNode.parentElement.getBoundingClientRect().width;
            const lines = [...range.getClientRects()];
            if (lines.length > 1 || lines[0]?.width > room + 1) broken.push(name);
        }
    }
    return broken;
}"""


def test_no_name_breaks_mid_word_on_a_narrow_phone(keeper, player):
    long_names = ["Bartoloměj", "Schwarzenbergová", "Maxmiliána", "W" * 16]
    sheet = sheets.open_sheet(player, long_names, Terms(base=100_00))
    play(sheet, *long_names[:2], bid="durch", result="won")
    keeper.set_viewport_size({"width": 340, "height": 700})
    for page in ("sheet", "score", "payment", "renonc"):
        keeper.goto(url(page, sheet.pk))
        assert keeper.evaluate(BROKEN_NAMES, long_names) == [], page
        assert keeper.evaluate("document.documentElement.scrollWidth") <= 340, page


def test_the_first_error_is_brought_into_view(keeper, sheet):
    keeper.goto(url("rules", sheet.pk))
    keeper.get_by_text("Defence and fleks").tap()
    keeper.get_by_label("Raised cap").fill("50")
    press(keeper, "Save")
    expect(keeper.locator(".errorlist")).to_be_in_viewport(ratio=1)
    expect(keeper.get_by_label("Raised cap")).to_be_focused()


COUNT = "points declarer_marriages defence_marriages"
SEVEN = "seven_result seven_fleks"
QUESTIONS = [
    ("", "", f"{COUNT} game_fleks quiet_seven"),
    ("", "points=won", "points game_fleks quiet_seven"),
    ("", "bid=seven", f"{COUNT} {SEVEN} game_fleks"),
    ("", "seven_against", f"{COUNT} {SEVEN} game_fleks"),
    ("", "hundred_against", f"{COUNT} game_fleks hundred_fleks quiet_seven"),
    ("", "bid=seven points=lost", "points uncounted_seven seven_fleks game_fleks"),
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
