"""Checks each purse against its entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from casino.accounts.models import Entry, Player
from wuerfelkrieg.db.batches import in_batches


def named(player: Player) -> str:
    return f"player {player.pk} ({player.username})"


def findings() -> Iterator[str]:
    for players in in_batches(Player.objects.all()):
        entries = Entry.objects.filter(player__in=players).order_by("player", "number")
        lines = entries.values_list("player", "number", "amount", "total", named=True)
        ledgers = {pk: list(own) for pk, own in groupby(lines, key=lambda line: line.player)}
        for player in players:
            for mismatch in _mismatches(player, ledgers.get(player.pk, [])):
                yield f"{named(player)}: {mismatch}"


def _mismatches(player: Player, lines: Sequence[Any]) -> Iterator[str]:
    number = total = 0
    for line in lines:
        if line.number != number + 1:
            yield f"entry {number + 1} is missing"
        elif line.total != total + line.amount:
            yield f"entry {line.number} moves {line.amount:+} from {total} to {line.total}"
        number, total = line.number, line.total
    if player.last_entry != number:
        yield f"the last entry should be {player.last_entry}, but is {number}"
    entered = sum(line.amount for line in lines)
    if player.gold is not None and player.gold != entered:
        yield f"the purse holds {player.gold}, but the entries add up to {entered}"
