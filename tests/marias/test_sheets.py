from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection

from casino.accounts.players import anonymise
from marias import sheets
from marias.bills import draw_up
from marias.models import Entry, Lineup, Player, Sheet
from marias.settlement import Rules
from marias.terms import Terms
from tests.marias.evening import play, totals
from tests.support.players import make_player
from wuerfelkrieg.refusal import Refusal

BETL = draw_up(Rules(), 20, {"contract": "betl", "won": True})


def test_a_fourth_player_pays_only_by_agreement(sheet_of_four):
    play(sheet_of_four, "Jana", "Eva")
    assert totals(sheet_of_four) == {"Jana": 40, "Petr": -20, "Karel": -20, "Eva": 0}
    sheets.change_terms(sheet_of_four, Terms(rules=Rules(sitter_pays=True)))
    play(sheet_of_four, "Jana", "Eva")
    assert totals(sheet_of_four) == {"Jana": 100, "Petr": -40, "Karel": -40, "Eva": -20}


def test_a_table_of_three_has_no_fourth_to_pay(sheet):
    sheets.change_terms(sheet, Terms(rules=Rules(sitter_pays=True, players=4)))
    play(sheet)
    assert totals(sheet) == {"Jana": 40, "Petr": -20, "Karel": -20}


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_four_times_at_once_records_one_deal(sheet):
    key, lineup, together = uuid4(), Lineup(*sheet.players.all(), None), Barrier(4)

    def send(_):
        together.wait()
        try:
            return sheets.record_deal(sheet, key, lineup, BETL)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == [False, False, False, True]
    assert sheet.entries.count() == 1


def test_a_deal_with_someone_who_has_just_left_is_refused(sheet):
    jana, petr, karel = sheet.players.all()
    seats = [sheets.Seat("Jana", jana), sheets.Seat("Petr", petr), sheets.Seat("Eva")]
    sheets.seat_players(sheet, seats)
    with pytest.raises(Refusal, match="players have just changed"):
        sheets.record_deal(sheet, uuid4(), Lineup(jana, petr, karel, None), BETL)


def test_a_deleted_player_takes_their_sheets_along_and_no_others(player, sheet):
    other = sheets.open_sheet(make_player("Berta"), ["Jana", "Ota", "Iva"], Terms())
    play(sheet)
    kept = play(other)
    anonymise(player)
    assert list(Sheet.objects.all()) == [other]
    assert list(Entry.objects.all()) == [kept]
    assert Player.objects.count() == 3
