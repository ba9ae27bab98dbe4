from itertools import product

import pytest

from marias.payments import Payment, fewest_payments


def fewest_by_trial(balances):
    """Hand the first open balance to each other player in turn, and keep the shortest way."""
    first, *rest = [balance for balance in balances if balance] or [0]
    return min(
        (
            1 + fewest_by_trial([*rest[:i], rest[i] + first, *rest[i + 1 :]])
            for i in range(len(rest))
        ),
        default=0,
    )


def test_nobody_pays_when_all_are_even():
    assert fewest_payments({"Jana": 0, "Petr": 0, "Karel": 0}) == []


def test_two_pairs_that_are_even_settle_between_themselves():
    assert fewest_payments({"Jana": 30, "Petr": -50, "Karel": 50, "Eva": -30}) == [
        Payment("Eva", "Jana", 30),
        Payment("Petr", "Karel", 50),
    ]


def test_it_beats_paying_the_largest_debt_to_the_largest_winner():
    assert len(fewest_payments(dict(enumerate([4, 3, 2, -5, -4])))) == 3


@pytest.mark.slow
def test_every_small_table_of_up_to_six_is_settled_in_the_fewest_payments():
    for five in product([-4, -3, 0, 1, 2], repeat=5):
        balances = dict(enumerate([*five, -sum(five)]))
        payments = fewest_payments(balances)
        assert len(payments) == fewest_by_trial(balances.values())
        for payment in payments:
            assert balances[payment.payer] <= -payment.amount < 0 < balances[payment.payee]
            balances[payment.payer] += payment.amount
            balances[payment.payee] -= payment.amount
        assert not any(balances.values())


def test_balances_that_do_not_sum_to_zero_are_refused():
    with pytest.raises(ValueError, match="sum to zero"):
        fewest_payments({"Jana": 1})
