"""Checks each match against its seed, and against the ledger for its stake and its payout."""

from collections.abc import Iterator

from casino.accounts.audit import named
from casino.accounts.models import Entry, Player
from wuerfelkrieg import audit
from wuerfelkrieg.db.batches import in_batches
from wuerfelkrieg.models import Match
from wuerfelkrieg.models.match import REFERENCE_PREFIX

# Kind, amount and reference, by player and number.
Entries = dict[tuple[int, int | None], tuple[str, int, str]]


def findings() -> Iterator[str]:
    for batch in in_batches(Player.objects.all()):
        players = {player.pk: player for player in batch}
        entries = Entry.objects.filter(player__in=batch, reference__startswith=REFERENCE_PREFIX)
        rows = entries.values_list("player", "number", "kind", "amount", "reference")
        unclaimed: Entries = {row[:2]: row[2:] for row in rows}
        for match in Match.objects.filter(player__in=batch).iterator():
            player = players[match.player_id]
            in_dice = audit.mismatches(match, has_its_word=not player.is_deleted)
            for mismatch in [*_in_gold(match, unclaimed), *in_dice]:
                yield f"match {match.pk} of {named(player)}: {mismatch}"
        for (pk, number), (kind, amount, reference) in unclaimed.items():
            owner = named(players[pk])
            yield f"{owner}: entry {number} ({kind} {amount:+}) is not due from {reference}"


def _in_gold(match: Match, unclaimed: Entries) -> Iterator[str]:
    due: list[tuple[int | None, str, int]] = [(match.stake_entry, Entry.Kind.STAKE, -match.stake)]
    if match.state == Match.State.WON:
        due.append((match.closing_entry, Entry.Kind.PAYOUT, match.payout))
    elif match.state == Match.State.VOID:
        due.append((match.closing_entry, Entry.Kind.REFUND, match.stake))
    for number, kind, amount in due:
        entry = unclaimed.pop((match.player_id, number), None)
        if entry != (kind, amount, match.reference):
            found = f"entry {number} is {entry[0]} {entry[1]:+} for {entry[2]}" if entry else "none"
            yield f"a {kind} of {amount:+} is due; found: {found}"
