"""Deletes the score sheets of a deleted account, since they name that player's friends."""

from django.dispatch import receiver

from casino.accounts.models import Player
from casino.accounts.signals import player_forgotten

from .models import Sheet
from .sheets import delete_sheets


@receiver(player_forgotten)
def forget(player: Player, **signal: object) -> None:
    delete_sheets(Sheet.objects.filter(owner=player))
