import pytest

from tests.support.browser import PHONE, admit, serious_axe_findings
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import play_series

pytestmark = pytest.mark.usefixtures("english")


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_player_on_a_phone_reads_every_page_and_checks_a_match(open_page, player):
    (*_, match) = play_series(player, "WLW")
    play_series(make_player("W" * 30), "W")
    page = open_page(viewport=PHONE, reduced_motion="reduce")
    admit(page, player)
    page.goto("/wuerfelkrieg.php?table=inn")
    for name in ["Rules and odds", "My matches", "My gold and luck", "Hall of fame", "Check the"]:
        page.click(f".navs a:has-text('{name}')")
        page.wait_for_selector(f".wk h2:has-text('{name}')")
        assert (serious_axe_findings(page), is_too_wide(page)) == ([], False)

    page.fill("[name=seed]", match.seed)
    page.press("[name=word]", "Enter")
    page.wait_for_selector("text=The dice were honest.")
    assert (serious_axe_findings(page), is_too_wide(page)) == ([], False)
    page.click("text=To the table")
    page.wait_for_url("**/wuerfelkrieg.php?table=inn")


def test_the_report_works_under_the_content_security_policy(page, admin_user):
    play_series(admin_user, "WLL")
    admit(page, admin_user)
    page.goto("/admin/")
    page.click(".model-report th a")
    page.select_option("[name=span]", "all_time")
    page.click("[value=Show]")
    page.wait_for_selector(".report h2:text('All time')")
    assert page.locator(".chart polyline").count() == 2
    assert serious_axe_findings(page) == []
    with page.expect_download() as download:
        page.click("[name=csv]")
    assert download.value.suggested_filename == "wuerfelkrieg-all_time.csv"
