"""The page that lists a player's matches, and their score against each rival."""

from collections import Counter
from itertools import chain
from operator import attrgetter
from typing import Any

from django.db.models import Count, F, Q, prefetch_related_objects

from wuerfelkrieg import duels
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.records.screens.building import page
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

MOST_RIVALS = 30
DUELS_SEARCHED = 50


def my_matches(visit: Visit, table: Table) -> Screen:
    """List the player's matches, newest first. It pages by a neighbouring match, not an offset."""
    player, size = visit.purse.player, visit.page_size
    side = "after" if "after" in visit.fields else "before"
    edge = visit.finished_match(pk=visit.number(side))

    found = nearest(player, edge, side, size)
    if edge and (not found or (side == "after" and len(found) <= size)):
        # Past either end lies the first page, which is always a full one.
        edge, found = None, nearest(player, None, side, size)
    shown, has_more = found[:size], len(found) > size
    if edge and side == "after":
        shown.reverse()

    prefetch_related_objects(shown, "table")
    return page(
        "matches",
        table,
        {side: edge.pk} if edge else {},
        matches=shown,
        has_newer=bool(edge),
        has_older=has_more,
        scores=_scores(player),
    )


def nearest(player: Any, edge: Match | None, side: str, size: int) -> list[Any]:
    """Return up to `size + 1` matches before or after the match `edge`, or else the newest.

    Each has a `listed_at`, which for the challenger of a duel is its end.
    """
    # Two queries, so that each has its index.
    rolled = Match.objects.filter(player=player).exclude(state=Match.State.OPEN)
    rolled = rolled.annotate(listed_at=F("opened_at"))
    challenged = Match.objects.filter(duel__challenger=player, duel__state=Duel.State.PLAYED)
    challenged = challenged.annotate(listed_at=F("duel__moved_at")).select_related("player")
    is_upwards, beyond = bool(edge) and side == "after", Q()
    if edge:
        at = edge.duel.moved_at if edge.duel and edge.player_id != player.pk else edge.opened_at
        if is_upwards:
            beyond = Q(listed_at__gte=at) & ~Q(listed_at=at, pk__lte=edge.pk)
        else:
            beyond = Q(listed_at__lte=at) & ~Q(listed_at=at, pk__gte=edge.pk)
    order = ("listed_at", "pk") if is_upwards else ("-listed_at", "-pk")
    both = (matches.filter(beyond).order_by(*order)[: size + 1] for matches in (rolled, challenged))
    found = sorted(chain(*both), key=attrgetter("listed_at", "pk"), reverse=not is_upwards)
    return [duels.seen_by(player, match) for match in found[: size + 1]]


def _scores(player: Any) -> list[tuple[Any, int, int]]:
    """Return the player's latest rivals, each with the duels won and lost against them."""
    sides = [("challenger", "rival", True), ("rival", "challenger", False)]
    played = Duel.objects.filter(state=Duel.State.PLAYED)
    latest: list[tuple[Any, ...]] = []
    for own, other, _wins_if in sides:
        met = played.filter(Q((own, player))).exclude(Q((other, None))).order_by("-moved_at")
        latest += met.values_list("moved_at", other)[:DUELS_SEARCHED]
    rivals = list(dict.fromkeys(key for _at, key in sorted(latest, reverse=True)))[:MOST_RIVALS]
    score: Counter[tuple[Any, bool]] = Counter()
    for own, other, wins_if in sides:
        met = played.filter(Q((own, player), (f"{other}__in", rivals)))
        for key, outcome, count in met.values_list(other, "challenger_won").annotate(Count("pk")):
            score[key, outcome == wins_if] += count
    players = all_players().in_bulk(rivals)
    return [(players.get(key), score[key, True], score[key, False]) for key in rivals]
