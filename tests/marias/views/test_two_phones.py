"""A form that was drawn before the sheet got another entry."""

import pytest

from marias import sheets
from tests.marias.evening import answers, hidden, ids, opened, play, text, url


@pytest.fixture
def address(sheet):
    return url("sheet", sheet.pk)


@pytest.mark.parametrize("route", ["sheet", "renonc", "payment"])
def test_an_entry_from_another_phone_is_shown_and_the_form_asks(player_client, sheet, route):
    address, (jana, petr, _karel) = url(route, sheet.pk), ids(sheet).values()
    typed = answers(sheet, payer=petr, payee=jana, bases="10", amount="1")
    form = opened(player_client, address)
    play(sheet, "Karel")
    page = player_client.post(address, typed | form)
    assert "Is yours the same? 1. Game: Karel gets 0.40 Kč." in text(page)
    assert sheet.entries.count() == 1
    player_client.post(address, typed | hidden(page))
    assert sheet.entries.count() == 2


def test_the_form_shows_all_that_is_new_and_asks_again_for_more(player_client, sheet, address):
    play(sheet)
    form = opened(player_client, address)
    for news in [3, 2], [5, 4]:
        play(sheet), play(sheet)
        page = player_client.post(address, answers(sheet, **form))
        assert [row.number for row in page.context["unseen"]] == news
        form = hidden(page)


@pytest.mark.parametrize("more", [{"preview": "1"}, {"points": ""}, {"draft": "1"}])
def test_no_redrawn_form_keeps_quiet_about_the_new_entry(player_client, sheet, address, more):
    form = opened(player_client, address)
    play(sheet)
    assert "Is yours the same?" in text(player_client.get(address, answers(sheet, **form | more)))


def test_a_restored_entry_is_new_too(player_client, sheet, address):
    key = play(sheet).key
    play(sheet, "Petr")
    sheets.delete_entry(sheet, key)
    form = opened(player_client, address)
    sheets.restore_entry(sheet, key)
    assert "the same? 1. Game: Jana" in text(player_client.post(address, answers(sheet, **form)))


def test_an_entry_that_was_deleted_again_raises_no_question(player_client, sheet, address):
    form = opened(player_client, address)
    sheets.delete_entry(sheet, play(sheet).key)
    assert player_client.post(address, answers(sheet, **form)).status_code == 302


def test_a_repeat_after_a_later_entry_still_counts_once(player_client, sheet, address):
    sent = answers(sheet, **opened(player_client, address))
    player_client.post(address, sent)
    play(sheet)
    assert "on the sheet once" in text(player_client.post(address, sent, follow=True))
    assert sheet.entries.count() == 2
