"""Derives the dice from a seed, so that a player can check them afterwards."""

import hashlib
import hmac
from collections.abc import Iterator
from itertools import count, islice

from wuerfelkrieg.rules import DICE, Round, Tally

# 252 is the largest multiple of 6 in a byte; using the four values above would favour 1 to 4.
USABLE_BELOW = 252


def throws(seed: str, word: str, round_number: int) -> Round:
    """Return both sides' three dice for a round, in the order they fell. Rounds count from 1."""
    usable = (byte for byte in _stream(seed, word, round_number) if byte < USABLE_BELOW)
    dice = tuple(byte % 6 + 1 for byte in islice(usable, 2 * DICE))
    return Round(dice[:DICE], dice[DICE:])


def whole_match(seed: str, word: str) -> list[Round]:
    rounds: list[Round] = []
    while not Tally.of(rounds).winner:
        rounds.append(throws(seed, word, len(rounds) + 1))
    return rounds


def seed_hash(seed: str) -> str:
    """Return the seed's SHA-256, the seal that a player sees before the match."""
    return hashlib.sha256(seed.encode()).hexdigest()


def _stream(seed: str, word: str, round_number: int) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(seed.encode(), f"{word}:{round_number}:{block}".encode(), "sha256")
