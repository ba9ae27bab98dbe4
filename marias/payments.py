"""Finds the fewest payments that bring every balance to zero. It needs no Django."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

Who = TypeVar("Who")


@dataclass(frozen=True, slots=True)
class Payment(Generic[Who]):
    payer: Who
    payee: Who
    amount: int


def fewest_payments(balances: Mapping[Who, int]) -> list[Payment[Who]]:
    """Return the fewest payments that settle balances which sum to zero.

    A circle is a group whose balances sum to zero. One of n people needs n - 1 payments, so the
    split into most circles needs fewest. Every split is tried, since a sheet holds few people.
    """
    if sum(balances.values()):
        raise ValueError("The balances do not sum to zero.")
    unsettled = [who for who, balance in balances.items() if balance]
    return [
        payment
        for circle in _most_circles(unsettled, balances)
        for payment in _settle_circle({who: balances[who] for who in circle})
    ]


def _most_circles(people: list[Who], balances: Mapping[Who, int]) -> list[list[Who]]:
    if not people:
        return []
    first, *others = people
    splits = (
        [[first, *mates], *_most_circles([who for who in others if who not in mates], balances)]
        for size in range(1, len(people))
        for mates in combinations(others, size)
        if balances[first] + sum(balances[who] for who in mates) == 0
    )
    return max(splits, key=len)


def _settle_circle(left: dict[Who, int]) -> Iterator[Payment[Who]]:
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield Payment(payer, payee, amount)
