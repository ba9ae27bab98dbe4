from casino.accounts.players import anonymise
from marias import sheets
from marias.models import Entry, Player, Sheet
from marias.settlement import Rules
from marias.terms import Terms
from tests.marias.evening import play, totals
from tests.support.players import make_player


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


def test_a_deleted_player_takes_their_sheets_along_and_no_others(player, sheet):
    other = sheets.open_sheet(make_player("Berta"), ["Jana", "Ota", "Iva"], Terms())
    play(sheet)
    kept = play(other)
    anonymise(player)
    assert list(Sheet.objects.all()) == [other]
    assert list(Entry.objects.all()) == [kept]
    assert Player.objects.count() == 3
