"""Reading a sheet: who stands where after each deal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .models import Entry, Lineup, Player, Sheet
from .payments import Payment, fewest_payments
from .wording import Wording


class Row(NamedTuple):
    """A deal on the sheet, with what it changed for each player and where that left them."""

    number: int
    entry: Entry
    wording: Wording
    lineup: Lineup
    changes: dict[Player, int]
    balances: dict[Player, int]

    @property
    def cells(self) -> list[tuple[Player, int, int]]:
        return [(player, self.changes[player], total) for player, total in self.balances.items()]


class Score:
    """The running totals of a sheet, from two queries however long it is."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        lines = list(
            sheet.entries.values_list(
                "id",
                "declarer",
                "first_defender",
                "second_defender",
                "sitter",
                "defender_pays",
                "sitter_pays",
            )
        )
        # Read second, so that someone who joins meanwhile is not missing from the lines above.
        self.players = list(sheet.players.all())
        balances = {player.pk: 0 for player in self.players}
        self.history = [tuple(balances.values())]  # item n stands after deal n
        self.numbers: dict[int, int] = {}  # of the deals, by entry id
        for pk, declarer, first, second, sitter, defender_pays, sitter_pays in lines:
            balances[declarer] += 2 * defender_pays + sitter_pays
            balances[first] -= defender_pays
            balances[second] -= defender_pays
            if sitter:
                balances[sitter] -= sitter_pays
            self.numbers[pk] = len(self.history)
            self.history.append(tuple(balances.values()))

    @property
    def deals(self) -> int:
        return len(self.numbers)

    @property
    def balances(self) -> dict[Player, int]:
        return self._after(self.deals)

    @property
    def payments(self) -> list[Payment[Player]]:
        return fewest_payments(self.balances)

    def rows(self, entries: Iterable[Entry]) -> Iterator[Row]:
        players = {player.pk: player for player in self.players}
        for entry in entries:
            if number := self.numbers.get(entry.pk):  # else it was recorded a moment ago
                before, after = self._after(number - 1), self._after(number)
                changes = {player: after[player] - before[player] for player in self.players}
                lineup = entry.lineup(players)
                wording = Wording(entry.bill, self.sheet.currency, lineup)
                yield Row(number, entry, wording, lineup, changes, after)

    def _after(self, deals: int) -> dict[Player, int]:
        return dict(zip(self.players, self.history[deals], strict=True))
