"""Whose turn it is. These are proposals: the form lets the table overrule them."""

from typing import NamedTuple

from django.db.models import Q

from .models import Kind, Player, Sheet


class Table(NamedTuple):
    """Those who sit at the table, in the order of play, and the roles proposed for them."""

    players: list[Player]
    declarer: Player
    sitter: Player | None


def next_table(sheet: Sheet) -> Table:
    """The right to choose trumps moves one seat on with each deal; of four, the dealer sits out."""
    seated = sheet.seated()
    seats = {player.pk: seat for seat, player in enumerate(seated)}
    # The last deal that shows whose turn it was. Anyone may win an auction, or take over with betl.
    telling = Q(sitter__in=seated)
    if sheet.preset != "csm_licitovany":
        telling |= Q(declarer__in=seated, bill__deal__contract__in=["game", "two_sevens"])
    deals, turn = sheet.entries.filter(kind=Kind.DEAL), 0
    if last := deals.filter(telling).last():
        turn = seats[last.sitter_id] + 1 if last.sitter_id in seats else seats[last.declarer_id]
        deals = deals.filter(pk__gte=last.pk)
    turn = (turn + deals.count()) % len(seated)
    return Table(seated, seated[turn], seated[turn - 1] if len(seated) == 4 else None)


def in_order_of_play(players: list[Player], seating: list[int]) -> list[Player]:
    """As they sat then, if that is known of them all; otherwise as they sit now."""
    if all(player.pk in seating for player in players):
        return sorted(players, key=lambda player: seating.index(player.pk))
    return sorted(players, key=lambda player: (player.seat is None, player.seat or 0))
