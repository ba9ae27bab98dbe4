"""Draws and seals each match's seed, before the player chooses a stake and a word."""

import secrets

from django.utils.translation import gettext as _

from wuerfelkrieg import dice
from wuerfelkrieg.models import NextSeed
from wuerfelkrieg.purses import Purse, locked
from wuerfelkrieg.refusal import Refusal


def new_seed() -> str:
    return secrets.token_hex(32)


def next_hash(purse: Purse) -> str:
    pending = NextSeed.objects.sql_select(pk=purse.player.pk)
    if pending is None:
        # Under the lock, so that two tabs get the same seed.
        with locked(purse):
            pending, _is_new = NextSeed.objects.get_or_create(
                player=purse.player, defaults={"seed": new_seed}
            )
    return dice.seed_hash(pending.seed)


def take(purse: Purse, seed_hash: str) -> str:
    """Use up the next seed, if it is the one that the hash names. Runs under the player's lock."""
    pending = NextSeed.objects.sql_select(pk=purse.player.pk)
    if pending is None or dice.seed_hash(pending.seed) != seed_hash:
        raise Refusal(_("That offer is out of date, so nothing was staked. Here is a new one."))
    seed = pending.seed
    NextSeed.objects.sql_update(pending, seed=new_seed())
    return seed
