import csv
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from marias import sheets
from marias.models import Entry
from marias.terms import Terms
from tests.marias.evening import play, text, url


def repeat(entry, times):
    columns = Entry.objects.values().get(pk=entry.pk) | {"id": None}
    Entry.objects.bulk_create([Entry(**columns | {"key": uuid4()}) for _ in range(times)], 200)


def test_the_score_has_running_totals_a_chart_and_the_payments(player_client, sheet):
    play(sheet, "Jana")
    play(sheet, "Petr", bid="betl", result="lost")
    page = player_client.get(url("score", sheet.pk))
    assert [list(row.balances.values()) for row in page.context["rows"]] == [
        [140, -220, 80],
        [40, -20, -20],
    ]
    assert page.text.count("<polyline") == 3
    assert "Petr → Jana 1.40 Kč Pay Petr → Karel 0.80 Kč" in text(page)


def test_the_score_names_a_quiet_hundred_and_the_csv_keeps_the_contract(player_client, sheet):
    play(sheet, declarer_marriages=["40"])
    assert "1. Quiet hundred" in text(player_client.get(url("score", sheet.pk)))
    assert ";Game;Quiet hundred;" in player_client.get(url("download", sheet.pk)).text


def test_older_deals_are_on_later_pages(player_client, sheet):
    repeat(play(sheet), 31)
    page = player_client.get(url("score", sheet.pk), {"page": 2})
    assert [row.number for row in page.context["rows"]] == [2, 1]


def test_2000_deals_take_as_many_queries_as_one(player_client, sheet):
    entry = play(sheet)
    sheets.share(sheet, "en")
    pages = [url(name, sheet.pk) for name in ("sheet", "score", "table", "download")]
    pages += [url("home"), url("deal", sheet.pk, entry.key), url("shared_score", sheet.link_key)]

    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert player_client.get(address).status_code == 200
        return len(captured)

    with_one = list(map(queries, pages))
    repeat(entry, 1999)
    assert list(map(queries, pages)) == with_one
    assert "Jana+800.00" in text(player_client.get(url("sheet", sheet.pk)))


def test_the_download_is_for_czech_and_german_excel_and_names_stay_text(player, player_client):
    sheet = sheets.open_sheet(player, ["=1+1", "Jiří; st.", "1.5.", "Eva"], Terms())
    play(sheet, "=1+1", "Eva", bid="seven", red="on")
    content = player_client.get(url("download", sheet.pk)).content
    assert content.startswith(b"\xef\xbb\xbf")
    heading, deal, total = csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";")
    assert heading[-4:] == ["'=1+1", "Jiří; st.", "'1.5.", "Eva"]
    assert deal[2:6] == ["'=1+1", "Eva", "Seven ♥", "Game won, Seven made"]
    assert deal[6:] == total[6:] == ["Kč", "2,40", "-1,20", "-1,20", "0,00"]


@pytest.mark.parametrize("page", ["sheet", "score", "table", "players", "delete"])
def test_names_stay_text_on_a_page(player, player_client, page):
    sheet = sheets.open_sheet(player, ["<i>Jana</i>", "Petr", "Karel"], Terms(currency="<i>"))
    play(sheet, "<i>Jana</i>")
    html = player_client.get(url(page, sheet.pk)).text
    assert "&lt;i&gt;Jana" in html
    assert "<i>" not in html
