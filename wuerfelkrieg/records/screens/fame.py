"""The hall of fame. Players rank among those of their own circle."""

from typing import NamedTuple

from django.db.models import QuerySet

from wuerfelkrieg.formats.days import today
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.records import periods
from wuerfelkrieg.records.models import ALL_TIME, RANKED_BY, Standing
from wuerfelkrieg.records.screens.building import screen
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

PLACES = 10


class Place(NamedTuple):
    # None for the visitor's own line below the best: finding that rank would take a count.
    rank: int | None
    name: str
    value: int
    is_own: bool


def read(visit: Visit, table: Table) -> Screen:
    is_all_time = visit.fields.get("period") == "all"
    period = ALL_TIME if is_all_time else periods.week_number(today())
    standings = Standing.objects.filter(circle=visit.purse.circle, period=period)
    own = standings.filter(player=visit.purse.player).first()
    shown = standings.filter(visit.who_ranks()).select_related("player")
    rankings = {field: _ranking(visit, shown, own, field) for field in RANKED_BY}
    query = {"period": "all"} if is_all_time else {}
    return screen("fame", table, query, rankings=rankings, is_all_time=is_all_time)


def _ranking(
    visit: Visit, standings: QuerySet[Standing], own: Standing | None, field: str
) -> list[Place]:
    """The top of one index. Equals share a rank."""
    best = standings.filter(**{f"{field}__gt": 0}).order_by(f"-{field}", "-player_id")[:PLACES]
    values = [getattr(standing, field) for standing in best]
    places = [
        Place(values.index(value) + 1, purse_of(standing.player).name, value, standing == own)
        for standing, value in zip(best, values, strict=True)
    ]
    if own and places and own not in best:
        places.append(Place(None, visit.purse.name, getattr(own, field), is_own=True))
    return places
