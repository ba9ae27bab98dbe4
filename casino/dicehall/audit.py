"""Checks each match and duel against its dice, and against the ledger for its gold."""

from collections.abc import Iterator

from casino.accounts.audit import named
from casino.accounts.models import Entry, Player
from wuerfelkrieg import audit
from wuerfelkrieg.db.batches import in_batches
from wuerfelkrieg.models import Duel, Match

GAME_KINDS = [Entry.Kind.STAKE, Entry.Kind.PAYOUT, Entry.Kind.REFUND, Entry.Kind.FORFEIT]


def findings() -> Iterator[str]:
    for batch in in_batches(Player.objects.all()):
        players: dict[int | None, Player] = {player.pk: player for player in batch}
        books = Books(batch)
        for match in Match.objects.filter(player__in=batch).iterator():
            player = players[match.player_id]
            credit = 0 if match.is_open else match.stake + match.winnings
            for mismatch in [
                *books.claim(player, match, credit, is_won=match.state == Match.State.WON),
                *audit.mismatches(match, has_its_word=not player.is_deleted),
            ]:
                yield f"match {match.pk} of {named(player)}: {mismatch}"
        for duel in Duel.objects.filter(challenger__in=batch).select_related("match").iterator():
            player = players[duel.challenger_id]
            for mismatch in [
                *books.claim(player, duel, duel.due_to_challenger, is_won=duel.challenger_won),
                *audit.duel_mismatches(duel),
            ]:
                yield f"duel {duel.pk} of {named(player)}: {mismatch}"
        for pk, number, kind, amount, reference in books.unclaimed():
            entry = f"entry {number} ({kind} {amount:+})"
            yield f"{named(players[pk])}: {entry} is not due from {reference}"


class Books:
    """Some players' ledger entries from the game. Each match and duel ticks off its own."""

    def __init__(self, players: list[Player]) -> None:
        entries = Entry.objects.filter(player__in=players, kind__in=GAME_KINDS)
        rows = entries.values_list("player", "number", "kind", "amount", "reference")
        self.entries: dict[tuple[int, int | None], tuple[str, int, str]] = {
            row[:2]: row[2:] for row in rows
        }
        # What a duel paid or gave back, by player and reference. A dragon kill may take it.
        self.forfeitable: dict[tuple[int, str], int] = {}

    def claim(self, player: Player, bet: Match | Duel, credit: int, is_won: bool) -> Iterator[str]:
        due = [(bet.stake_entry, Entry.Kind.STAKE, -bet.stake)]
        if credit:
            due.append(
                (bet.closing_entry, Entry.Kind.PAYOUT if is_won else Entry.Kind.REFUND, credit)
            )
        if isinstance(bet, Duel) or bet.duel_id:
            self.forfeitable[player.pk, bet.reference] = credit
        for number, kind, amount in due:
            entry = self.entries.pop((player.pk, number), None)
            if entry != (kind, amount, bet.reference):
                found = (
                    f"entry {number} is {entry[0]} {entry[1]:+} for {entry[2]}" if entry else "none"
                )
                yield f"a {kind} of {amount:+} is due; found: {found}"

    def unclaimed(self) -> Iterator[tuple[int, int | None, str, int, str]]:
        for (player, number), (kind, amount, reference) in self.entries.items():
            if not (
                kind == Entry.Kind.FORFEIT
                and 0 < -amount <= self.forfeitable.pop((player, reference), 0)
            ):
                yield player, number, kind, amount, reference
