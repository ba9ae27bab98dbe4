import pytest

from marias import sheets
from marias.settlement.rules import PRESETS
from marias.terms import Terms
from marias.turns import next_table
from tests.marias.evening import play, seat


def proposed(sheet):
    table = next_table(sheet)
    return table.declarer.name, table.sitter and table.sitter.name


def test_the_turn_goes_round_a_table_of_three(sheet):
    for name in ["Jana", "Petr", "Karel", "Jana"]:
        assert proposed(sheet) == (name, None)
        play(sheet, name)


def test_of_four_the_player_before_the_declarer_sits_out(sheet_of_four):
    for roles in [("Jana", "Eva"), ("Petr", "Jana"), ("Karel", "Petr"), ("Eva", "Karel")] * 2:
        assert proposed(sheet_of_four) == roles
        play(sheet_of_four, *roles)


def test_the_turn_follows_a_table_that_overruled_it(sheet):
    play(sheet, "Karel")
    assert proposed(sheet) == ("Jana", None)


def test_a_betl_out_of_turn_does_not_move_the_turn(sheet):
    play(sheet, "Jana")
    play(sheet, "Jana", bid="betl", result="won")
    assert proposed(sheet) == ("Karel", None)


def test_in_licitovany_the_turn_follows_the_deal_whoever_wins_the_auction(sheet):
    sheets.change_terms(sheet, Terms("csm_licitovany", PRESETS["csm_licitovany"]))
    for name in ["Jana", "Petr", "Karel"] * 6:
        assert proposed(sheet) == (name, None)
        play(sheet, "Karel")


@pytest.mark.parametrize(
    ("seated", "roles"),
    [
        ("Adam Cyril Dana", ("Cyril", None)),
        ("Bára Cyril Dana", ("Cyril", None)),
        ("Adam Bára Cyril", ("Cyril", None)),
        ("Adam Bára Dana", ("Dana", None)),
        ("Adam Eva Cyril Dana", ("Cyril", "Eva")),
        ("Adam Bára Eva Dana", ("Eva", "Bára")),
        ("Eva Filip Gita", ("Eva", None)),
    ],
)
def test_the_turn_goes_on_when_someone_leaves(player, seated, roles):
    sheet = sheets.open_sheet(player, ["Adam", "Bára", "Cyril", "Dana"], Terms())
    play(sheet, "Adam", "Dana")
    play(sheet, "Bára", "Adam")
    seat(sheet, *seated.split())
    assert proposed(sheet) == roles


def test_the_turn_goes_on_through_a_betl_after_someone_has_left(sheet_of_four):
    play(sheet_of_four, "Petr", "Jana")
    seat(sheet_of_four, "Jana", "Karel", "Eva")
    play(sheet_of_four, "Jana", bid="betl", result="won")
    assert proposed(sheet_of_four) == ("Eva", None)
