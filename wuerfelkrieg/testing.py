"""Helpers for a host's own tests."""

from typing import Any

from wuerfelkrieg import dice, play, seeds
from wuerfelkrieg.models import Match, NextSeed, Table
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.rules import Tally, Verdict


def play_match(user: Any, stake: int, *, wins: bool, table: Table | None = None) -> Match:
    """Play a whole match with loaded dice, by default at the first table. May raise Refusal."""
    # A TransactionTestCase empties every table.
    table = table or Table.objects.first() or Table.objects.create(slug="house", name="House")
    wanted, seed = Verdict.PLAYER if wins else Verdict.OPPONENT, seeds.new_seed()
    while Tally.of(dice.whole_match(seed, "")).winner is not wanted:
        seed = seeds.new_seed()
    NextSeed(player_id=user.pk, seed=seed).save()
    purse = purse_of(user)
    match = play.stake(purse, table, stake, dice.seed_hash(seed), word="", way_back="/")
    play.play_out(purse, match)
    return match
