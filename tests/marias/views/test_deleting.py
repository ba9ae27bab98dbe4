"""Deleting an entry, undoing that, and deleting a sheet."""

from uuid import uuid4

import pytest
from django.test import Client

from marias import sheets
from marias.models import Entry, Sheet
from marias.terms import Terms
from marias.turns import next_table
from tests.marias.evening import answers, hidden, opened, play, seat, text, totals, url


def test_deleting_twice_deletes_one_deal_and_names_it(player_client, sheet):
    _first, second, _third = (play(sheet, name) for name in ("Petr", "Jana", "Petr"))
    for _ in range(2):
        page = player_client.post(url("delete_deal", sheet.pk, second.key), follow=True)
        assert page.context["just_deleted"].entry == second
    assert "Deleted: “2. Game: Jana gets 0.40 Kč. Petr and Karel pay 0.20 Kč each.”" in text(page)
    assert totals(sheet) == {"Jana": -40, "Petr": 80, "Karel": -40}


def test_undo_brings_an_entry_back_in_its_place_with_its_old_bill(player_client, sheet):
    key = play(sheet, bid="betl", result="won").key
    sheets.change_terms(sheet, Terms(base=100))
    play(sheet, "Petr")
    before = player_client.get(url("download", sheet.pk)).content
    player_client.post(url("delete_deal", sheet.pk, key))
    for _ in range(2):
        page = player_client.post(url("restore_deal", sheet.pk, key), follow=True)
        assert "Back on the sheet: “1. Betl: Jana gets 2.00 Kč." in text(page)
    assert player_client.get(url("download", sheet.pk)).content == before


def test_undo_works_after_a_player_of_the_entry_has_left(sheet):
    key = play(sheet).key
    sheets.delete_entry(sheet, key)
    seat(sheet, "Eva", "Petr", "Karel")
    sheets.restore_entry(sheet, key)
    assert totals(sheet) == {"Jana": 40, "Petr": -20, "Karel": -20, "Eva": 0}


def test_a_deleted_entry_shows_nowhere_but_to_its_owner_under_score(player_client, sheet):
    key = play(sheet, bid="durch", result="won").key
    sheets.delete_entry(sheet, key)
    sheets.share(sheet, "en")
    assert "Deleted entries Deleted: “1. Durch" in text(player_client.get(url("score", sheet.pk)))
    assert "0 deals" in text(player_client.get(url("home")))
    assert "Durch" not in player_client.get(url("download", sheet.pk)).text
    assert "Durch" not in Client().get(url("shared_score", sheet.link_key), {"deleted": key}).text
    shared = Client().get(url("shared_deal", sheet.link_key, key))
    assert shared.url == url("shared_score", sheet.link_key)
    assert next_table(sheet).declarer.name == "Jana"


@pytest.mark.parametrize("route", ["deal", "correct_deal", "restore_deal"])
def test_opening_a_deleted_entry_offers_undo_and_restores_nothing(player_client, sheet, route):
    key = play(sheet).key
    sheets.delete_entry(sheet, key)
    page = player_client.get(url(route, sheet.pk, key), follow=True)
    assert page.context["just_deleted"].entry.key == key
    page = player_client.get(url(route, sheet.pk, uuid4()), follow=True)
    assert "no longer on the sheet" in text(page)


@pytest.mark.parametrize("currency", ["Kč", "€"])
def test_a_form_sent_again_does_not_bring_its_deleted_deal_back(player_client, sheet, currency):
    key = play(sheet).key
    sheets.delete_entry(sheet, key)
    sheets.change_terms(sheet, Terms(currency=currency))
    page = player_client.post(url("sheet", sheet.pk), answers(sheet, key=key))
    assert "was deleted" in text(page)
    assert not sheet.entries.exists()


def test_no_entry_comes_back_in_another_currency(player_client, sheet):
    key = play(sheet).key
    sheets.delete_entry(sheet, key)
    sheets.change_terms(sheet, Terms(currency="€"))
    page = player_client.post(url("restore_deal", sheet.pk, key), follow=True)
    assert "no longer on the sheet" in text(page)
    assert not sheet.entries.exists()


def test_deleting_a_sheet_first_shows_its_deals_what_is_unpaid_and_the_csv(player_client, sheet):
    play(sheet)
    sheets.delete_entry(sheet, play(sheet).key)
    page = player_client.get(url("delete", sheet.pk))
    assert "1 deal 1. Game: Jana gets 0.40 Kč." in text(page)
    assert "Still unpaid Petr → Jana 0.20 Kč Karel → Jana 0.20 Kč" in text(page)
    assert url("download", sheet.pk) in page.text
    assert Sheet.objects.exists()
    page = player_client.post(url("delete", sheet.pk), hidden(page), follow=True)
    assert "The sheet is deleted." in text(page)
    assert (Sheet.objects.count(), Entry.objects.count()) == (0, 0)


def test_a_sheet_that_has_changed_since_the_question_is_shown_again(player_client, sheet):
    form = opened(player_client, url("delete", sheet.pk))
    play(sheet)
    assert "Not deleted" in text(player_client.post(url("delete", sheet.pk), form))
    assert sheet.entries.exists()
