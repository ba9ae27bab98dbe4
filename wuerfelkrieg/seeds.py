"""The house commits to each match's seed before the player chooses a stake and a word."""

import secrets

from casino import quick
from casino.accounts import ledger
from casino.accounts.models import Player
from wuerfelkrieg import dice
from wuerfelkrieg.models import NextSeed


def new_seed() -> str:
    return secrets.token_hex(32)


def next_hash(player: Player) -> str:
    pending = quick.get(NextSeed, pk=player.pk)
    if pending is None:
        # Two tabs must not promise two seeds.
        with ledger.locked(player):
            pending, _is_new = NextSeed.objects.get_or_create(
                player=player, defaults={"seed": new_seed}
            )
    return dice.seed_hash(pending.seed)


def take(player: Player, seed_hash: str) -> str | None:
    """Use up the next seed, if it is the one that the hash names. Runs under the player's lock."""
    pending = quick.get(NextSeed, pk=player.pk)
    if pending is None or dice.seed_hash(pending.seed) != seed_hash:
        return None
    seed = pending.seed
    quick.update(pending, seed=new_seed())
    return seed
