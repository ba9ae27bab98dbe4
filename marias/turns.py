"""Proposes who declares and who sits out in the next deal. The form lets the table overrule it."""

from typing import NamedTuple

from django.db.models import Q

from .models import Kind, Player, Sheet


class Table(NamedTuple):
    """Those who sit at the table, in the order of play, and the roles proposed for them."""

    players: list[Player]
    declarer: Player
    sitter: Player | None


def next_table(sheet: Sheet) -> Table:
    """Return the seated players with the roles proposed for the next deal.

    The right to choose trumps moves one seat on with each deal. Of four, the dealer sits out.
    """
    seated = sheet.seated()
    now = [player.pk for player in seated]
    # Find the last deal that shows whose turn it was. An auction or a betl can go to anyone.
    shows_turn = Q(sitter__isnull=False)
    if sheet.preset != "csm_licitovany":
        shows_turn |= Q(bill__deal__contract__in=["game", "two_sevens"])
    deals = sheet.entries.filter(kind=Kind.DEAL)
    chooser, then = None, now
    if last := deals.filter(shows_turn).last():
        then = last.seating or now
        chooser = _next_after(last.sitter_id, then, then) if last.sitter_id else last.declarer_id
        deals = deals.filter(pk__gt=last.pk)
    for seating in deals.values_list("seating", flat=True):
        chooser, then = _next_after(chooser, then, seating or now), seating or now
    turn = now.index(_next_after(chooser, then, now))
    return Table(seated, seated[turn], seated[turn - 1] if len(seated) == 4 else None)


def _next_after(player: int | None, then: list[int], now: list[int]) -> int:
    """Return the id of the player whose turn follows, given the seating then and now.

    If `player` has left, it is the next of those who sat with them and are still here.
    """
    order = now if player in now else then
    seat = order.index(player) + 1 if player in order else 0
    return next((other for other in order[seat:] + order[:seat] if other in now), now[0])


def in_order_of_play(players: list[Player], seating: list[int]) -> list[Player]:
    """Sort players by `seating` if it holds them all, and otherwise by their present seats."""
    if all(player.pk in seating for player in players):
        return sorted(players, key=lambda player: seating.index(player.pk))
    return sorted(players, key=lambda player: (player.seat is None, player.seat or 0))
