from fractions import Fraction
from functools import cache

from wuerfelkrieg.records import odds
from wuerfelkrieg.rules import Verdict


def test_the_ways_of_a_round_are_those_of_all_46656_pairs():
    assert odds.ways() == {Verdict.PLAYER: 20_082, Verdict.OPPONENT: 20_082, Verdict.DRAW: 6_492}


def test_a_match_is_even_and_its_scores_cover_every_case():
    assert odds.of_winning() == Fraction(1, 2)
    assert sum(odds.of_scores().values()) == 1
    assert [str(odds.of_scores()[3, lost]) for lost in range(3)] == ["1/8", "3/16", "3/16"]


def test_the_expected_length_agrees_with_a_walk_over_the_tallies():
    win = Fraction(20_082, 46_656)

    @cache
    def rounds_left(won, lost):
        if 3 in (won, lost):
            return 0
        return (1 + win * rounds_left(won + 1, lost) + win * rounds_left(won, lost + 1)) / (2 * win)

    assert odds.expected_rounds() == rounds_left(0, 0)
