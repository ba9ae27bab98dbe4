import pytest

from tests.support.game import table
from tests.wuerfelkrieg.records.support import said


def test_the_worked_round_says_what_its_dice_show(seat):
    words = said(seat.open("wuerfelkrieg.php?op=rules"))
    assert "Your 6 beats 5. Your 4 ties with 4. Your 3 beats 1. 6 beats 5, the fours tie" in words


def test_the_odds_stand_as_counts_fractions_and_percentages(seat):
    words = said(seat.open("wuerfelkrieg.php?op=rules"))
    assert "of 46,656 Chance You win the round 20,082 43.04 %" in words
    assert "It is drawn 6,492 13.91 %" in words
    assert "You win 3:1 3/16 18.75 %" in words
    assert "You win at all 1/2 50.00 %" in words
    assert "4.79 rounds on average (exactly 16038/3347)" in words


@pytest.mark.parametrize(
    ("percent", "sentence"),
    [(200, "favours nobody"), (195, "house keeps 2.5 of every 100"), (220, "you gain 10 on")],
)
def test_the_tables_own_edge_is_named(seat, percent, sentence):
    table(payout_percent=percent)
    assert sentence in said(seat.open("wuerfelkrieg.php?op=rules"))
