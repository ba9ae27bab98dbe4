"""A player's matches, newest first. A page is named by the match next to it, not by an offset."""

from django.db.models import Q

from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.records.screens.building import screen
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit


def read(visit: Visit, table: Table) -> Screen:
    player, size = visit.purse.player.pk, visit.page_size
    side = "after" if "after" in visit.fields else "before"
    edge = visit.own_match(side)

    found = _nearest(player, edge, side, size)
    if edge and (not found or (side == "after" and len(found) <= size)):
        # Past either end lies the first page, which is always a full one.
        edge, found = None, _nearest(player, None, side, size)
    shown, has_more = found[:size], len(found) > size
    if edge and side == "after":
        shown.reverse()

    tables = Table.objects.only("name").in_bulk({match.table_id for match in shown})
    return screen(
        "matches",
        table,
        {side: edge.pk} if edge else {},
        matches=shown,
        table_names={pk: translated(one.name) for pk, one in tables.items()},
        has_newer=bool(edge),
        has_older=has_more,
    )


def _nearest(player: int, edge: Match | None, side: str, size: int) -> list[Match]:
    """A page and one more, from the edge outwards; without an edge, from the newest."""
    own = Match.objects.filter(player=player).exclude(state=Match.State.OPEN)
    matches = own.order_by("-opened_at", "-pk")
    if edge and side == "after":
        since = Q(opened_at__gte=edge.opened_at) & ~Q(opened_at=edge.opened_at, pk__lte=edge.pk)
        matches = matches.filter(since).reverse()
    elif edge:
        until = Q(opened_at__lte=edge.opened_at) & ~Q(opened_at=edge.opened_at, pk__gte=edge.pk)
        matches = matches.filter(until)
    return list(matches[: size + 1])
