"""A deleted player is no account's any more. If the account comes back, it starts anew."""

from django.utils import timezone

from casino.accounts.models import Player
from casino.bridge.models import Identity, new_token


def forget(player: Player) -> None:
    Identity.objects.filter(player=player).update(
        acctid=None, token=new_token(), dragon_kills=0, replaced_at=timezone.now()
    )
