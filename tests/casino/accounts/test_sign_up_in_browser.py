import pytest

from tests.support.browser import expect, serious_axe_findings


@pytest.mark.slow
def test_a_newcomer_signs_up_and_finds_the_start_gold(page):
    page.goto("/")
    assert serious_axe_findings(page) == []
    page.click("main a[href*='create.php']")
    page.fill("[name=username]", "Jörg")
    page.fill("[name=password]", "drei Würfel")
    page.check("#show-password input")
    expect(page.locator("[name=password]")).to_have_attribute("type", "text")
    assert serious_axe_findings(page) == []
    page.click("main button")
    expect(page.locator("[data-gold]")).to_have_attribute("data-gold", "500")
