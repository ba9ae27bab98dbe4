"""Computes a sheet's running totals: each player's balance after each entry."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .models import Entry, Kind, Lineup, Player, Sheet
from .payments import Payment, fewest_payments
from .wording import Wording, in_words


class Row(NamedTuple):
    """An entry on the sheet, with what it changed for each player and where that left them."""

    number: int | None  # only deals are counted
    entry: Entry
    wording: Wording
    lineup: Lineup
    changes: dict[Player, int]
    balances: dict[Player, int]

    @property
    def title(self) -> str:
        return f"{self.number}. {self.wording.title}" if self.number else self.wording.title

    @property
    def cells(self) -> list[tuple[Player, int, int]]:
        return [(player, self.changes[player], total) for player, total in self.balances.items()]


class Score:
    """The running totals of a sheet. Build it under a lock or snapshot, as it makes two queries."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        lines = list(
            sheet.entries.values_list(
                "id",
                "kind",
                "declarer",
                "first_defender",
                "second_defender",
                "sitter",
                "defender_pays",
                "sitter_pays",
            )
        )
        self.players = list(sheet.players.all())
        balances = {player.pk: 0 for player in self.players}
        self.history = [tuple(balances.values())]  # item n stands after entry n
        self._ids = [line[0] for line in lines]
        self._deals_before = [0]  # item n counts the deals among the first n entries
        for _pk, kind, declarer, first, second, sitter, defender_pays, sitter_pays in lines:
            for opponent, pays in (
                (first, defender_pays),
                (second, defender_pays),
                (sitter, sitter_pays),
            ):
                if opponent:
                    balances[declarer] += pays
                    balances[opponent] -= pays
            self._deals_before.append(self.deals + (kind == Kind.DEAL))
            self.history.append(tuple(balances.values()))

    @property
    def deals(self) -> int:
        return self._deals_before[-1]

    @property
    def balances(self) -> dict[Player, int]:
        return self._after(-1)

    @property
    def payments(self) -> list[Payment[Player]]:
        return fewest_payments(self.balances)

    def rows(self, entries: Iterable[Entry]) -> Iterator[Row]:
        """Yield a row for each entry. A deleted one changes nothing, and has its old number."""
        players = {player.pk: player for player in self.players}
        for entry in entries:
            place = bisect_left(self._ids, entry.pk)
            before = self._after(place)
            after = before if entry.is_deleted else self._after(place + 1)
            changes = {player: after[player] - before[player] for player in self.players}
            booking = entry.booking(players)
            number = self._deals_before[place] + 1 if entry.kind == Kind.DEAL else None
            wording = in_words(booking, self.sheet.currency)
            yield Row(number, entry, wording, booking.lineup, changes, after)

    def _after(self, entries: int) -> dict[Player, int]:
        return dict(zip(self.players, self.history[entries], strict=True))
