from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from wuerfelkrieg.rules import Round, Tally, Verdict, house_edge, judge, pairs, payout

WON, LOST, DRAWN = Round((6, 6, 6), (1, 1, 1)), Round((1, 1, 1), (6, 6, 6)), Round(*[(2, 2, 2)] * 2)


@pytest.mark.parametrize(
    ("opponent", "verdict"),
    [((2, 5, 5), Verdict.PLAYER), ((4, 5, 5), Verdict.DRAW), ((5, 6, 5), Verdict.OPPONENT)],
)
def test_the_examples_of_the_original_read_me_hold_in_any_order(opponent, verdict):
    for mine, theirs in product(permutations((5, 6, 3)), permutations(opponent)):
        assert judge(mine, theirs) is verdict


def test_all_46656_pairs_of_throws_split_evenly():
    throws = list(product(range(1, 7), repeat=3))
    counted = Counter(judge(mine, theirs) for mine, theirs in product(throws, throws))
    assert counted == {Verdict.PLAYER: 20_082, Verdict.OPPONENT: 20_082, Verdict.DRAW: 6_492}


def test_a_tied_pair_counts_for_nobody():
    assert judge([6, 4, 2], [6, 4, 1]) is Verdict.PLAYER
    assert judge([6, 4, 2], [6, 4, 2]) is Verdict.DRAW


def test_dice_are_paired_from_high_to_low():
    assert pairs((5, 6, 3), (2, 5, 5)) == [(6, 5), (5, 5), (3, 2)]


@pytest.mark.parametrize("throw", [(1, 2), (1, 2, 3, 4), (0, 1, 2), (1, 2, 7)])
def test_a_throw_is_three_dice(throw):
    with pytest.raises(ValueError, match="three dice"):
        judge(throw, (1, 2, 3))


def test_three_won_rounds_win_the_match_however_many_were_drawn():
    rounds = [WON, LOST, DRAWN, DRAWN, DRAWN, LOST, WON]
    assert Tally.of(rounds) == (2, 2, 3)
    assert Tally.of(rounds).winner is None
    assert Tally.of([*rounds, WON]).winner is Verdict.PLAYER
    assert Tally.of([*rounds, LOST]).winner is Verdict.OPPONENT


def test_a_fraction_of_a_coin_rounds_down():
    assert [payout(stake, 195) for stake in (5, 10, 100)] == [9, 19, 195]


def test_paying_back_double_leaves_the_house_no_edge():
    assert list(map(house_edge, (200, 190, 210))) == [0, Fraction(1, 20), Fraction(-1, 20)]
