from casino.accounts.models import Player
from wuerfelkrieg import play


def has_gold_at_stake(player: Player) -> bool:
    return play.open_match(player) is not None
