"""A player's matches, newest first. A page is named by the match next to it, not by an offset."""

from django.db.models import Q

from casino import quick
from casino.fragments import render
from casino.places.shipped import translated
from wuerfelkrieg.addresses import address
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.page import Visit
from wuerfelkrieg.records.pages.reading import Reading, listed

PAGE_SIZE = 10
# LoGD stores each page that it shows, on old servers in a column that may end at 64 KB.
LINKED_PAGE_SIZE = 5


def read(visit: Visit, table: Table) -> Reading:
    player = visit.purse.player.pk
    size = LINKED_PAGE_SIZE if visit.purse.server_id else PAGE_SIZE
    side = "after" if "after" in visit.fields else "before"
    number = visit.number(side)
    edge = quick.get(Match, pk=number, player_id=player) if number else None

    found = _nearest(player, edge, side, size)
    if edge and (not found or (side == "after" and len(found) <= size)):
        # Past either end lies the first page, which is always a full one.
        edge, found = None, _nearest(player, None, side, size)
    shown, has_more = found[:size], len(found) > size
    if edge and side == "after":
        shown.reverse()

    def link(op: str, **query: int) -> str:
        return address(op=op, table=table.slug, **query)

    tables = Table.objects.only("name").in_bulk({match.table_id for match in shown})
    content = render(
        "wuerfelkrieg/records/matches.html",
        rows=[
            {
                "match": match,
                "tally": match.tally,
                "table": translated(tables[match.table_id].name),
                "rounds": listed(match.rounds, match.opponent),
                "check": link("check", match=match.pk),
            }
            for match in shown
        ],
        newer=link("matches", after=shown[0].pk) if edge else "",
        older=link("matches", before=shown[-1].pk) if has_more else "",
    )
    return Reading(content, {side: edge.pk} if edge else {})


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
