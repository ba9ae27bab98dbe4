import secrets

from casino.accounts import ledger
from casino.accounts.players import create_player

PASSWORD = "drei Würfel im Becher"


def make_player(name="Alrik", gold=None, is_admin=False):
    player = create_player(name, PASSWORD, is_admin=is_admin)
    if gold is not None:
        set_gold(player, gold)
    return player


def set_gold(player, gold):
    correct(player, gold - gold_of(player))


def correct(player, amount):
    ledger.correct(player, amount, reason="test", made_by=player, form_id=secrets.token_hex(8))


def gold_of(player):
    player.refresh_from_db()
    return player.gold
