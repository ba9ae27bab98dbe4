"""Rank players for the hall of fame, and for a host's own pages."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from wuerfelkrieg.formats.days import today
from wuerfelkrieg.purses import display_name, who_is_active
from wuerfelkrieg.records import periods
from wuerfelkrieg.records.models import ALL_TIME, Standing

PLACES = 10


class Place(NamedTuple):
    # None for the visitor's own line below the best: finding that rank would take a count.
    rank: int | None
    player: Any
    value: int

    @property
    def name(self) -> str:
        return display_name(self.player)


def standings(circle: int, *, this_week: bool) -> QuerySet[Standing]:
    period = periods.week_number(today()) if this_week else ALL_TIME
    return Standing.objects.filter(circle=circle, period=period)


def top_ten(
    by: str = "net", *, this_week: bool = False, circle: int = 0, among: Q | None = None
) -> list[Place]:
    """Return the best active players by one of `RANKED_BY`. Equals share a rank."""
    shown = standings(circle, this_week=this_week).filter(among or who_is_active())
    ranked = shown.filter(**{f"{by}__gt": 0}).order_by(f"-{by}", "-player_id")
    best = ranked.select_related("player")[:PLACES]
    values = [getattr(standing, by) for standing in best]
    return [
        Place(values.index(value) + 1, standing.player, value)
        for standing, value in zip(best, values, strict=True)
    ]
