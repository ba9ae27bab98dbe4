import csv
import html
import re
from uuid import uuid4

from django.test import Client

from marias import sheets
from marias.score import Score
from marias.terms import Terms
from marias.turns import next_table
from tests.marias.evening import ids, opened, play, text, totals, url


def renonc(sheet, payer, **more):
    return {"key": uuid4(), "payer": ids(sheet)[payer], "bases": "10"} | more


def payment(sheet, payer, payee, amount, **more):
    people = {"payer": ids(sheet)[payer], "payee": ids(sheet)[payee]}
    return {"key": uuid4(), "amount": amount} | people | more


def test_a_renonc_pays_each_of_the_others_once_the_sitter_included(player_client, sheet_of_four):
    sent = renonc(sheet_of_four, "Petr")
    for _ in range(2):
        page = player_client.post(url("renonc", sheet_of_four.pk), sent, follow=True)
    assert "Petr pays 6.00 Kč. Jana, Karel and Eva get 2.00 Kč each." in text(page)
    assert totals(sheet_of_four) == {"Jana": 200, "Petr": -600, "Karel": 200, "Eva": 200}


def test_a_renonc_is_no_deal_and_its_price_is_proposed_again(player_client, sheet):
    player_client.post(url("renonc", sheet.pk), renonc(sheet, "Petr", bases="5"))
    assert next_table(sheet).declarer.name == "Jana"
    assert "0 deals" in text(player_client.get(url("home")))
    assert 'name="bases" value="5"' in player_client.get(url("renonc", sheet.pk)).text


def test_a_renonc_is_corrected_at_its_own_base_and_deleted(player_client, sheet):
    sent = renonc(sheet, "Petr")
    player_client.post(url("renonc", sheet.pk), sent)
    sheets.change_terms(sheet, Terms(base=100))
    address = url("correct_deal", sheet.pk, sent["key"])
    assert 'name="bases" value="10"' in player_client.get(address).text
    player_client.post(address, renonc(sheet, "Jana", bases="2"))
    assert totals(sheet) == {"Jana": -80, "Petr": 40, "Karel": 40}
    player_client.post(url("delete_deal", sheet.pk, sent["key"]))
    assert set(totals(sheet).values()) == {0}


def test_whoever_has_paid_up_is_left_out_of_the_final_payments(player_client, sheet):
    play(sheet, bid="durch", result="won")
    score = player_client.get(url("score", sheet.pk)).text
    offered = html.unescape(re.search(r'href="([^"]+/payment/\?[^"]+)"', score)[1])
    page = player_client.get(offered)
    assert "The score has changed" not in text(page)
    form = page.context["form"]
    assert form.wording.verdict == "Paid: Petr → Jana, 2.00\u00a0Kč."
    player_client.post(
        url("payment", sheet.pk), payment(sheet, "Petr", "Jana", form.data["amount"])
    )
    assert "The score has changed" in text(player_client.get(offered))
    play(sheet, "Petr")
    player_client.post(url("payment", sheet.pk), payment(sheet, "Karel", "Petr", "0,40 Kč"))
    assert [(p.payer.name, p.payee.name, p.amount) for p in Score(sheet).payments] == [
        ("Karel", "Jana", 180)
    ]


def test_a_payment_is_corrected(player_client, sheet):
    sent = payment(sheet, "Petr", "Jana", "1 000")
    player_client.post(url("payment", sheet.pk), sent)
    address = url("correct_deal", sheet.pk, sent["key"])
    assert 'value="1\u00a0000.00"' in player_client.get(address).text
    player_client.post(address, payment(sheet, "Petr", "Karel", "10"))
    assert totals(sheet) == {"Jana": 0, "Petr": 1000, "Karel": -1000}


def test_one_debt_is_not_paid_from_two_open_forms(player_client, sheet):
    play(sheet)
    address = url("payment", sheet.pk)
    for form in [opened(player_client, address) for _ in range(2)]:
        page = player_client.post(address, payment(sheet, "Petr", "Jana", "0,20", **form))
    assert "The score has changed" in text(page)
    assert totals(sheet)["Petr"] == 0


def test_nobody_pays_themselves(player_client, sheet):
    page = player_client.post(url("payment", sheet.pk), payment(sheet, "Petr", "Petr", "1"))
    assert "two different people" in text(page)
    assert not sheet.entries.exists()


def test_both_show_on_the_shared_page_and_in_the_csvs_old_columns(player_client, sheet):
    player_client.post(url("renonc", sheet.pk), renonc(sheet, "Petr"))
    player_client.post(url("payment", sheet.pk), payment(sheet, "Petr", "Jana", "2"))
    play(sheet)
    sheets.share(sheet, "en")
    shared = Client().get(url("shared_score", sheet.link_key))
    titles = [row.title for row in shared.context["rows"]]
    assert titles == ["1. Game", "Payment", "Renonc (10 × 0.20\u00a0Kč)"]
    content = player_client.get(url("download", sheet.pk)).content.decode("utf-8-sig")
    heading, *rows = csv.reader(content.splitlines(), delimiter=";")
    assert (
        ";".join(heading) == "No.;Time;Declarer;Sits out;Contract;Result;Currency;Jana;Petr;Karel"
    )
    assert [[row[0], row[4][:7], *row[7:]] for row in rows] == [
        ["", "Renonc ", "2,00", "-4,00", "2,00"],
        ["", "Payment", "-2,00", "2,00", "0,00"],
        ["1", "Game", "0,40", "-0,20", "-0,20"],
        ["Together", "", "0,40", "-2,20", "1,80"],
    ]
