"""No notice moves the controls. The same inside LoGD is among the bridge's tests."""

import pytest

from casino.dicehall.purses import LedgerPurse
from tests.support.browser import PHONE, admit, expect, log_in
from tests.support.finger import Finger
from tests.support.foreign_host import GAME
from tests.support.game import start_match, table
from tests.support.players import set_gold
from wuerfelkrieg import play
from wuerfelkrieg.models import Match

# The buttons lie below its first screenful.
PHONE_ON_ITS_SIDE = {"width": 700, "height": 340}


@pytest.mark.parametrize(
    ("address", "has_script", "viewport"),
    [
        ("/wuerfelkrieg.php", True, PHONE),
        ("/wuerfelkrieg.php?table=inn", False, PHONE),
        ("/wuerfelkrieg.php", True, PHONE_ON_ITS_SIDE),
        ("/wuerfelkrieg.php", False, PHONE_ON_ITS_SIDE),
        (GAME, True, PHONE),
        (GAME, False, PHONE),
    ],
)
def test_tapping_one_spot_plays_a_match_through_its_notices_and_opens_no_other(
    open_page, player, move_to_foreign_host, address, has_script, viewport
):
    if address == GAME:
        move_to_foreign_host()
    table(opponent="Grimbald der Unwiderstehliche")
    start_match(player, course="POPP")
    page = open_page(java_script_enabled=has_script, viewport=viewport, reduced_motion="reduce")
    admit(page, player)
    page.goto(address)
    expect(page.locator(".wk-notice")).to_be_visible()
    finger = Finger(page)
    finger.tap_to_see("#wk-verdict", "Runde 1")
    play.roll(LedgerPurse(player), Match.objects.get(), 2)  # in another tab
    finger.tap_to_see(".wk-notice", "schon")
    finger.tap_to_see("#wk-verdict", "Runde 3")
    finger.tap_past_the_end()
    assert Match.objects.get().state == "won"


def test_the_notices_of_a_lost_reply_are_in_view_and_move_nothing(open_page, player):
    start_match(player, course="PPP")
    page = open_page(viewport=PHONE_ON_ITS_SIDE, reduced_motion="reduce")
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    finger = Finger(page)
    page.route("**/wuerfelkrieg.php*", lambda route: route.abort())
    finger.tap_to_see(".wk-notice", "noch offen")
    expect(page.locator(".wk-notice")).to_be_in_viewport(ratio=1)
    page.unroute_all(behavior="wait")
    expect(page.locator(".wk-notice")).to_contain_text("So stehen die Dinge")
    finger.check_place()
    finger.tap_to_see("#wk-verdict", "Runde 1")


def test_a_message_of_the_site_moves_nothing(open_page, player):
    start_match(player)
    page = open_page(viewport=PHONE)
    log_in(page, player)
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    page.request.post("/topup.php", form={"csrfmiddlewaretoken": token}, max_redirects=0)
    page.goto("/wuerfelkrieg.php")
    with_message = page.inner_text(".wk-notice")
    finger = Finger(page)
    finger.tap_to_see("#wk-verdict", "Runde 1")
    page.goto("/wuerfelkrieg.php")
    assert with_message.removesuffix(page.inner_text(".wk-notice"))


def test_a_refused_stake_is_told_in_view_and_leaves_the_stakes_in_place(open_page, player):
    page = open_page(viewport=PHONE_ON_ITS_SIDE)
    admit(page, player)
    page.goto("/wuerfelkrieg.php")
    stake = page.locator("[name=stake][value='250']")
    stake.scroll_into_view_if_needed()
    place = stake.bounding_box()
    set_gold(player, 100)
    stake.click()
    expect(page.locator(".wk-notice")).to_be_in_viewport(ratio=1)
    assert stake.bounding_box() == place
