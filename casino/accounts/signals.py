"""The signals that accounts send to the apps above them. Each comes with `player`."""

from django.dispatch import Signal

from casino.accounts.models import Player

# Before a deletion, while no lock is held. A receiver ends what needs other players' locks.
player_leaving = Signal()
# Under the player's lock. A receiver removes what names them, or what they wrote.
player_forgotten = Signal()
# A receiver returns whether a game holds gold of theirs. Such a player is not broke yet.
stakes_counted = Signal()


def has_gold_at_stake(player: Player) -> bool:
    return any(answer for _receiver, answer in stakes_counted.send(Player, player=player))
