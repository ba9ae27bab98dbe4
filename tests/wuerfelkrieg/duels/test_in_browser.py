"""Two phones."""

from tests.support.browser import PHONE, admit, expect, log_in, serious_axe_findings
from tests.support.game import challenge, load_dice
from tests.support.players import gold_of
from tests.wuerfelkrieg.records.test_in_browser import is_too_wide
from wuerfelkrieg.models import Match


def test_two_players_duel_and_ask_for_a_rematch(open_page, player, rival, audit):
    alrik, sarka = phones = [open_page(viewport=PHONE, reduced_motion="reduce") for _ in range(2)]
    load_dice(player, "OPOO", "+")
    for phone, who in zip(phones, [player, rival], strict=True):
        log_in(phone, who)
    alrik.click("text=Würfelkrieg spielen")
    alrik.get_by_role("link", name="Duelle").click()
    alrik.select_option("[name=stake]", "100")
    alrik.fill("[name=rival]", "šárka")
    alrik.get_by_role("button", name="Herausfordern").click()
    expect(alrik.locator("[data-gold]").first).to_have_text("400")

    sarka.click("text=Würfelkrieg spielen")
    sarka.get_by_role("link", name="Antworten").click()
    expect(sarka.get_by_role("button", name="Ablehnen")).to_be_visible()
    for phone in phones:
        assert (serious_axe_findings(phone), is_too_wide(phone)) == ([], False)
    sarka.get_by_role("button", name="Annehmen").click()
    sarka.get_by_role("button", name="Zu Ende würfeln").click()
    expect(sarka.locator(".wk")).to_contain_text("Du verlierst deine 100 Gold.")

    # His tab has been open all along.
    alrik.get_by_role("button", name="Zurückziehen").click()
    expect(alrik.locator(".wk-notice")).to_contain_text("gerade angenommen")
    expect(alrik.locator("[data-gold]").first).to_have_text("600")
    alrik.get_by_role("link", name="Ansehen").first.click()
    alrik.get_by_role("button", name="Nächste Runde").click()
    expect(alrik.locator(".wk")).to_contain_text("Runde 2 geht an Šárka")
    alrik.get_by_role("button", name="Zum Ende").click()
    alrik.get_by_role("button", name="Revanche").click()
    expect(alrik.get_by_role("button", name="Zurückziehen")).to_be_visible()
    assert (gold_of(player), gold_of(rival), audit()) == (500, 400, [])


def test_a_challenge_is_found_from_the_casino_and_answered_by_keys(page, player, rival):
    challenge(rival, 10, rival=player)
    challenge(rival, 50)
    log_in(page, player)
    page.get_by_role("link", name="Duelle (1)").click()
    page.wait_for_load_state()
    page.keyboard.press("l")
    expect(page.locator(".wk-notice")).to_contain_text("Du lehnst ab.")
    page.keyboard.press("1")
    expect(page.locator(".wk-terms")).to_contain_text("Einsatz 50 Gold")


def test_the_one_lucky_word_outlasts_a_decline_and_serves_accept(page, player, rival):
    challenge(rival, 10, rival=player), challenge(rival, 50)
    admit(page, player)
    page.goto("/wuerfelkrieg.php?op=duels")
    page.get_by_text("Glückswort und").click()
    page.get_by_label("Glückswort").fill("Rabe")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Ablehnen").click()
    expect(page.locator(".wk-notice")).to_contain_text("Šárka kann dich 24 Stunden lang nicht")
    page.get_by_role("button", name="Annehmen").click()
    expect(page.locator(".wk-terms")).to_contain_text("Einsatz 50 Gold")
    assert (Match.objects.get().word, gold_of(player)) == ("+Rabe", 450)
