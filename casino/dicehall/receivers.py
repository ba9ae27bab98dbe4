from collections.abc import Iterator

from django.dispatch import receiver

from casino.accounts.models import Player
from casino.accounts.signals import player_forgotten, stakes_counted
from casino.ops.signals import audited, restored
from wuerfelkrieg import anonymise, audit, play, restore
from wuerfelkrieg.records import audit as totals
from wuerfelkrieg.records.models import Standing


@receiver(audited)
def findings(**signal: object) -> Iterator[str]:
    yield from audit.findings()
    yield from totals.findings()


@receiver(restored)
def repair(**signal: object) -> None:
    restore.repair()


@receiver(stakes_counted)
def has_gold_at_stake(player: Player, **signal: object) -> bool:
    return play.open_match(player) is not None


@receiver(player_forgotten)
def forget(player: Player, **signal: object) -> None:
    anonymise.forget(player)
    Standing.objects.filter(player=player).delete()
