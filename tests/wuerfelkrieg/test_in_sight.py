"""What waits for a player is on a small phone's screen without scrolling."""

import pytest

from tests.support.browser import admit, expect
from tests.support.foreign_host import GAME
from tests.support.game import challenge, load_dice, start_match
from tests.support.players import gold_of, make_player, set_gold
from tests.support.slips import PHONES
from tests.wuerfelkrieg.test_in_browser import button, expect_gold


@pytest.fixture
def page(open_page, player):
    page = open_page(viewport=PHONES["360x640"], reduced_motion="reduce")
    admit(page, player)
    return page


@pytest.mark.parametrize("address", ["/wuerfelkrieg.php", GAME])
def test_a_player_who_only_plays_again_sees_and_hears_of_a_challenge_and_nothing_moves(
    page, player, move_to_foreign_host, address
):
    if address == GAME:
        move_to_foreign_host()
    player.name = "Drachentöterin Alrike von Eulenfels"
    player.save(update_fields=["name"])
    start_match(player, course="PPP")
    load_dice(player, "OOO")
    page.goto(address)
    button(page, "Zu Ende würfeln").click()
    button(page, "Nochmal").click()
    expect_gold(page, 500)
    challenge(make_player("Šárka"), rival=player)
    places = [page.locator(part).bounding_box() for part in (".wk-felt", ".purse")]
    button(page, "Zu Ende würfeln").click()
    sign = page.locator(".vitals").get_by_role("link", name="Duelle (1)")
    expect(sign).to_be_in_viewport(ratio=1)
    expect(page.locator("#wk-announcer")).to_contain_text("Duelle (1)")
    assert [page.locator(part).bounding_box() for part in (".wk-felt", ".purse")] == places
    sign.click()
    expect(button(page, "Annehmen")).to_be_in_viewport(ratio=1)


def test_challenge_is_in_sight_under_a_full_board(page, player):
    for number in range(4):
        pest = make_player(f"Gast {number}")
        challenge(pest, 10, rival=player), challenge(pest, 10), challenge(pest, 10)
    page.goto("/wuerfelkrieg.php?op=duels")
    expect(button(page, "Herausfordern")).to_be_in_viewport(ratio=1)


def test_a_broke_player_sees_the_top_up(page, player):
    set_gold(player, 10)
    start_match(player, course="OOO")
    page.goto("/wuerfelkrieg.php")
    button(page, "Zu Ende würfeln").click()
    top_up = page.locator("[action$='topup.php'] button")
    expect(top_up).to_be_in_viewport(ratio=1)
    for address in "casino.php", "inn.php", "wuerfelkrieg.php", "wuerfelkrieg.php?op=duels":
        page.goto(f"/{address}")
        expect(top_up).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("address", ["/inn.php", "/wuerfelkrieg.php", "result"])
def test_a_player_whose_gold_lies_in_a_challenge_is_led_there(page, player, address):
    set_gold(player, 110)
    challenge(player, 100)
    match = start_match(player, course="OOO")
    page.goto(f"/{match.address}")
    button(page, "Zu Ende würfeln").click()
    expect(page.locator(".wk-outcome")).to_be_visible()
    if address != "result":
        page.goto(address)
    link = page.get_by_role("link", name="Zu deinen Herausforderungen")
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    button(page, "Zurückziehen").click()
    expect_gold(page, 100)
    assert gold_of(player) == 100
