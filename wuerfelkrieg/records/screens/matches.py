"""A player's matches, newest first. A page is named by the match next to it, not by an offset."""

from collections import Counter
from operator import attrgetter
from typing import Any

from django.db.models import Count, Q

from wuerfelkrieg import duels
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.records.screens.building import screen
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

MOST_RIVALS = 30


def read(visit: Visit, table: Table) -> Screen:
    player, size = visit.purse.player, visit.page_size
    side = "after" if "after" in visit.fields else "before"
    edge = visit.finished_match(pk=visit.number(side) or 0)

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
        scores=_scores(player),
    )


def _nearest(player: Any, edge: Match | None, side: str, size: int) -> list[Match]:
    """A page and one more, from the edge outwards; without an edge, from the newest."""
    matches = Match.objects.exclude(state=Match.State.OPEN).order_by("-opened_at", "-pk")
    is_upwards = bool(edge) and side == "after"
    if edge and is_upwards:
        since = Q(opened_at__gte=edge.opened_at) & ~Q(opened_at=edge.opened_at, pk__lte=edge.pk)
        matches = matches.filter(since).reverse()
    elif edge:
        until = Q(opened_at__lte=edge.opened_at) & ~Q(opened_at=edge.opened_at, pk__gte=edge.pk)
        matches = matches.filter(until)
    # Two queries, so that each has its index.
    rolled = matches.filter(player=player)[: size + 1]
    challenged = matches.filter(duel__challenger=player).select_related("player")[: size + 1]
    found = sorted(
        [*rolled, *challenged], key=attrgetter("opened_at", "pk"), reverse=not is_upwards
    )
    return [duels.seen_by(player, match) for match in found[: size + 1]]


def _scores(player: Any) -> list[tuple[Any, int, int]]:
    """The rivals whom the player has met most often, with the duels won and lost."""
    met: Counter[Any] = Counter()
    won: Counter[Any] = Counter()
    played = duels.of(player).filter(state=Duel.State.PLAYED)
    for challenger, rival, challenger_won, count in played.values_list(
        "challenger", "rival", "challenger_won"
    ).annotate(Count("pk")):
        other = rival if challenger == player.pk else challenger
        met[other] += count
        won[other] += count * (challenger_won == (challenger == player.pk))
    closest = dict(met.most_common(MOST_RIVALS))
    players = all_players().in_bulk(closest)
    return [(players.get(pk), won[pk], count - won[pk]) for pk, count in closest.items()]
