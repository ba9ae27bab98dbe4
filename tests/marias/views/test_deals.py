from pytest_django.asserts import assertContains, assertRedirects

from marias import sheets
from marias.settlement import Rules
from marias.terms import Terms
from tests.marias.evening import answers, play, text, totals, url
from tests.support.players import gold_of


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
        key = player_client.get(url("sheet", sheet.pk)).context["key"]
        player_client.post(url("sheet", sheet.pk), answers(sheet, key=key))
    assert sheet.entries.count() == 2


def test_a_used_form_with_another_deal_asks_before_it_records(player_client, sheet):
    sent = answers(sheet, key=play(sheet).key, points="20")
    page = player_client.post(url("sheet", sheet.pk), sent)
    assert "has recorded another deal" in text(page)
    assert sheet.entries.count() == 1
    player_client.post(url("sheet", sheet.pk), sent | {"key": page.context["key"]})
    assert sheet.entries.count() == 2


def test_a_form_without_its_key_records_nothing(player_client, sheet):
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


def test_deleting_twice_deletes_one_deal(player_client, sheet):
    first = play(sheet, "Jana")
    play(sheet, "Petr")
    for _ in range(2):
        response = player_client.post(url("delete_deal", sheet.pk, first.key))
        assertRedirects(response, url("score", sheet.pk))
    assert totals(sheet) == {"Jana": -20, "Petr": 40, "Karel": -20}
