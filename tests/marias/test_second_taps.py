"""A second tap on the score sheet deletes, undoes and records nothing."""

from urllib.parse import urlencode

import pytest
from django.contrib.sessions.models import Session

from marias import sheets
from marias.models import Entry, Sheet
from marias.terms import Terms
from tests.marias.evening import answers, ids, play, url
from tests.support import slips
from tests.support.browser import admit, expect
from tests.support.still_clock import A_WHILE_MS, STILL_CLOCK, TWO_TAPS_MS, spot_of, tap_at, wait

# A download would leave the page waiting for the next one.
CONTROLS = f"main {slips.CONTROLS}:not([href$='.csv'], .tabs *)"


def what_counts():
    return {
        "sheets": list(Sheet.objects.values_list("pk", "link_key")),
        "entries": list(Entry.objects.values_list("pk", "is_deleted")),
        "logins": Session.objects.count(),
    }


def entry(sheet):
    return url("deal", sheet.pk, sheet.entries.get().key)


def undo(sheet):
    sheets.delete_entry(sheet, key := play(sheet).key)
    return f"{url('score', sheet.pk)}?deleted={key}"


def question(sheet):
    return f"{url('sheet', sheet.pk)}?{urlencode(answers(sheet, last_arrival=0, preview=1))}"


def proposed_payment(sheet):
    jana, petr, _karel = ids(sheet).values()
    return f"{url('payment', sheet.pk)}?payer={petr}&payee={jana}&amount=1&preview=1"


def table(sheet):
    sheets.share(sheet, "en")
    return url("table", sheet.pk)


def deletion(sheet):
    return url("delete", sheet.pk)


SCENES = [entry, undo, question, proposed_payment, table, deletion]


@pytest.fixture
def phone():
    return "360x640"


@pytest.fixture
def page(open_page, phone, player):
    page = open_page(is_hasty=True, viewport=slips.PHONES[phone], has_touch=True, locale="en")
    page.add_init_script(STILL_CLOCK)
    admit(page, player)
    return page


@pytest.fixture
def slips_on(page, player, monkeypatch):
    monkeypatch.setattr(slips, "what_counts", what_counts)

    def slips_on(scene):
        def set_scene():
            play(sheet := sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms()))
            address = scene(sheet)
            return lambda: page.goto(address)

        return slips.Slips(page, set_scene)

    return slips_on


@pytest.mark.parametrize("phone", slips.PHONES)
@pytest.mark.parametrize("scene", SCENES)
def test_no_second_tap_changes_the_sheet(slips_on, scene):
    assert slips_on(scene).of_second_taps(CONTROLS) == {}


@pytest.mark.parametrize("scene", SCENES)
def test_no_button_changes_the_sheet_just_after_a_tap_on_another_page(slips_on, scene):
    assert slips_on(scene).of_taps_from_elsewhere() == {}


def test_a_second_tap_on_record_does_not_answer_the_question_that_it_brought(page, sheet):
    page.goto(url("sheet", sheet.pk))
    play(sheet)
    page.tap("[name=points][value='60']")
    wait(page, A_WHILE_MS)
    spot = spot_of(page.get_by_role("button", name="Record"))
    with page.expect_event("load"):
        page.touchscreen.tap(*spot)
    for deals in 1, 2:
        wait(page, TWO_TAPS_MS)
        tap_at(page, spot)
        assert sheet.entries.count() == deals


def test_a_second_tap_does_not_stop_a_waiting_entry(page, sheet):
    page.goto(url("sheet", sheet.pk))
    page.context.set_offline(True)
    wait(page, A_WHILE_MS)
    record, stop = page.locator(".bar .primary"), page.locator("[value=stop]")
    spot = spot_of(record)
    place = f"position: fixed; left: {spot[0] - 30}px; top: {spot[1] - 20}px"
    stop.evaluate("(stop, place) => stop.style.cssText = place", place)
    page.touchscreen.tap(*spot)
    expect(stop).to_be_visible()
    for is_waiting in True, False:
        wait(page, TWO_TAPS_MS)
        page.touchscreen.tap(*spot)
        assert stop.is_visible() == is_waiting
