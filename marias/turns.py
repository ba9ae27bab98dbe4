"""Whose turn it is. These are proposals: the form lets the table overrule them."""

from typing import NamedTuple

from .models import Entry, Player, Sheet

LOOK_BACK = 12  # deals; further than any run of betl and durch


class Table(NamedTuple):
    """Those who sit at the table, in the order of play, and the roles proposed for them."""

    players: list[Player]
    declarer: Player
    sitter: Player | None


def next_table(sheet: Sheet) -> Table:
    """The right to choose trumps moves one seat on with each deal; of four, the dealer sits out."""
    seated = list(sheet.players.exclude(seat=None).order_by("seat"))
    seats = {player.pk: seat for seat, player in enumerate(seated)}
    turn = 0
    for entry in reversed(sheet.entries.order_by("-id")[:LOOK_BACK]):
        turn = _chose_trumps(entry, seats, otherwise=turn) + 1
    turn %= len(seated)
    return Table(seated, seated[turn], seated[turn - 1] if len(seated) == 4 else None)


def _chose_trumps(entry: Entry, seats: dict[int, int], otherwise: int) -> int:
    if entry.sitter_id and entry.sitter_id in seats:
        return seats[entry.sitter_id] + 1
    if entry.bill["deal"]["contract"] in ("betl", "durch"):
        return otherwise  # anyone may take over with these
    return seats.get(entry.declarer_id, otherwise)


def table_of(entry: Entry) -> Table:
    """The table as it was in a recorded deal, whoever has come or gone since."""
    players = entry.sheet.players.in_bulk()
    lineup = entry.lineup(players)
    return Table([p for p in players.values() if p in lineup], lineup.declarer, lineup.sitter)
