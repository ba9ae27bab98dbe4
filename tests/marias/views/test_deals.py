from uuid import UUID

import pytest
from pytest_django.asserts import assertContains, assertRedirects

from marias import sheets
from marias.settlement import Rules
from marias.terms import Terms
from tests.marias.evening import answers, ids, opened, play, seat, text, totals, url
from tests.support.players import gold_of

BACKEND = "casino.accounts.backends.PlayerBackend"


def test_a_recorded_deal_moves_the_totals_and_no_gold(player, player_client, sheet):
    gold = gold_of(player)
    page = player_client.post(url("sheet", sheet.pk), answers(sheet, red="on"), follow=True)
    assert "Jana gets 0.80 Kč. Petr and Karel pay 0.40 Kč each." in text(page)
    assert totals(sheet) == {"Jana": 80, "Petr": -40, "Karel": -40}
    assert gold_of(player) == gold


def test_a_preview_records_nothing(player_client, sheet):
    page = player_client.post(url("sheet", sheet.pk), answers(sheet, preview="1"))
    assert "Jana gets 0.40 Kč." in text(page)
    assert not sheet.entries.exists()


def test_a_form_sent_twice_records_one_deal(player_client, sheet):
    sent = answers(sheet)
    player_client.post(url("sheet", sheet.pk), sent)
    page = player_client.post(url("sheet", sheet.pk), sent, follow=True)
    assert "on the sheet once" in text(page)
    assert sheet.entries.count() == 1


def test_the_same_deal_on_a_new_form_is_a_new_deal(player_client, sheet):
    for _ in range(2):
        key = player_client.get(url("sheet", sheet.pk)).context["submission"].key
        player_client.post(url("sheet", sheet.pk), answers(sheet, key=key))
    assert sheet.entries.count() == 2


def test_a_used_form_with_another_deal_asks_before_it_records(player_client, sheet):
    sent = answers(sheet, key=play(sheet).key, points="20")
    page = player_client.post(url("sheet", sheet.pk), sent)
    assert "has already recorded “Game: Jana gets 0.40 Kč." in text(page)
    assert sheet.entries.count() == 1
    player_client.post(url("sheet", sheet.pk), sent | {"key": page.context["submission"].key})
    assert sheet.entries.count() == 2


def test_a_form_with_a_damaged_key_records_nothing(player_client, sheet):
    assert player_client.post(url("sheet", sheet.pk), answers(sheet, key="")).status_code == 400
    assert not sheet.entries.exists()


def test_an_impossible_deal_keeps_what_was_entered(player_client, sheet):
    sent = answers(sheet, "Karel", bid="seven", points="0", red="on")
    page = player_client.post(url("sheet", sheet.pk), sent)
    assertContains(page, 'id="points-error" data-live>The side that took the last trick')
    for name in ("declarer", "bid", "points"):
        assertContains(page, f'name="{name}" value="{sent[name]}" checked')
    assertContains(page, 'name="red" checked')
    assert not sheet.entries.exists()


def test_the_declarer_cannot_sit_out(player_client, sheet_of_four):
    sent = answers(sheet_of_four, "Eva", "Eva")
    page = player_client.post(url("sheet", sheet_of_four.pk), sent)
    assert page.context["form"].errors == {"sitter": ["Eva cannot both play and sit out."]}


def test_a_correction_keeps_the_rules_and_base_of_its_time(player_client, sheet):
    entry = play(sheet)
    sheets.change_terms(sheet, Terms(rules=Rules(betl=15), base=100))
    sent = answers(sheet, "Petr", bid="betl", result="won")
    response = player_client.post(url("correct_deal", sheet.pk, entry.key), sent)
    assertRedirects(response, url("deal", sheet.pk, entry.key))
    assert totals(sheet) == {"Jana": -100, "Petr": 200, "Karel": -100}


def test_a_correction_starts_from_the_recorded_answers(player_client, sheet):
    entry = play(sheet, "Karel", points="0", game_fleks="2", defence_marriages=["40"])
    page = player_client.get(url("correct_deal", sheet.pk, entry.key))
    recorded = {
        "declarer": entry.declarer_id,
        "points": 0,
        "game_fleks": 2,
        "defence_marriages": 40,
    }
    for name, value in recorded.items():
        assertContains(page, f'name="{name}" value="{value}" checked')


def test_a_form_from_before_the_rules_changed_shows_the_new_bill_and_asks(player_client, sheet):
    address = url("sheet", sheet.pk)
    sent = answers(sheet, **opened(player_client, address))
    sheets.change_terms(sheet, Terms(base=100))
    page = player_client.post(address, sent)
    assert "have changed since this form was opened" in text(page)
    assert "Jana gets 2.00 Kč." in text(page)
    assert not sheet.entries.exists()
    player_client.post(address, sent | {"seen": page.context["submission"].seen})
    assert totals(sheet)["Jana"] == 200


@pytest.mark.parametrize("table", [("Jana", "Petr", "Eva"), ("Jana", "Petr", "Karel", "Eva")])
def test_a_form_from_before_the_players_changed_asks_again(player_client, sheet, table):
    sent = answers(sheet, **opened(player_client, url("sheet", sheet.pk)))
    seat(sheet, *table)
    page = text(player_client.post(url("sheet", sheet.pk), sent))
    assert "have changed since this form was opened" in page
    assert f"Jana gets 0.40 Kč. Petr and {table[2]} pay" in page
    assert not sheet.entries.exists()


def test_a_deal_sent_after_the_login_ended_comes_back_and_is_recorded_once(client, player, sheet):
    address = url("sheet", sheet.pk)
    client.force_login(player, BACKEND)
    sent = answers(sheet, declarer_marriages=["40", "20a"], **opened(client, address))
    del client.cookies["sessionid"]
    login = client.post(address, sent, follow=True)
    assert "not saved yet" in text(login)
    client.force_login(player, BACKEND)
    page = client.get(login.context["next"])
    assert "Not saved yet." in text(page)
    assert page.context["form"].bill["points"]["declarer"] == 120
    assert page.context["submission"].key == UUID(sent["key"])
    assert not sheet.entries.exists()
    client.post(address, sent)
    assertRedirects(client.get(login.context["next"]), address)
    assert sheet.entries.count() == 1


def test_a_correction_lists_the_players_as_they_sat(player_client, sheet_of_four):
    seat(sheet_of_four, "Karel", "Jana", "Eva", "Petr")
    entry = play(sheet_of_four, "Jana", "Karel")
    seat(sheet_of_four, "Eva", "Karel", "Jana")
    form = player_client.get(url("correct_deal", sheet_of_four.pk, entry.key)).context["form"]
    assert [chip.label for chip in form.fields["sitter"].chips] == ["Karel", "Jana", "Eva", "Petr"]


def test_a_correction_mends_a_forgotten_swap_and_base(player_client, sheet):
    entry = play(sheet)
    seat(sheet, "Jana", "Petr", "Eva")
    present = [ids(sheet)[name] for name in ("Jana", "Petr", "Eva")]
    sent = answers(sheet, present=present, base="1")
    player_client.post(url("correct_deal", sheet.pk, entry.key), sent)
    assert totals(sheet) == {"Jana": 200, "Petr": -100, "Karel": 0, "Eva": -100}


def test_a_correction_that_adds_a_fourth_asks_who_sat_out(player_client, sheet):
    address = url("correct_deal", sheet.pk, play(sheet).key)
    seat(sheet, "Jana", "Petr", "Karel", "Eva")
    sent = answers(sheet, present=list(ids(sheet).values()), base="0,20")
    assert "Sits out: choose a player." in text(player_client.post(address, sent))
    assert "Choose three or four" in text(player_client.post(address, sent | {"present": []}))
    player_client.post(address, sent | {"sitter": ids(sheet)["Petr"]})
    assert totals(sheet) == {"Jana": 40, "Petr": 0, "Karel": -20, "Eva": -20}


def test_an_old_correction_does_not_silently_undo_a_newer_one(player_client, sheet):
    address = url("correct_deal", sheet.pk, play(sheet).key)
    old_form = opened(player_client, address)
    for _ in range(2):
        assert player_client.post(address, answers(sheet, "Petr", **old_form)).status_code == 302
    page = player_client.post(address, answers(sheet, "Karel", **old_form))
    assert "was corrected to “Petr gets 0.40 Kč." in text(page)
    assert totals(sheet)["Petr"] == 40
