"""The hall of fame. Players rank among those of their own site or server."""

from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from casino import quick
from casino.accounts.models import Player
from casino.fragments import render
from wuerfelkrieg.addresses import address
from wuerfelkrieg.models import Table
from wuerfelkrieg.page import Visit
from wuerfelkrieg.records import periods
from wuerfelkrieg.records.models import ALL_TIME, RANKED_BY, THIS_SITE, Standing
from wuerfelkrieg.records.pages.reading import Reading

PLACES = 10


class Place(NamedTuple):
    # None for the visitor's own line below the best: finding that rank would take a count.
    rank: int | None
    player: int
    value: int


def read(visit: Visit, table: Table) -> Reading:
    visitor, circle = visit.purse.player, visit.purse.server_id or THIS_SITE
    is_all_time = visit.fields.get("period") == "all"
    period = ALL_TIME if is_all_time else periods.week_number(timezone.localdate())
    own = quick.get(Standing, player_id=visitor.pk, period=period)

    rankings = {field: ranking(circle, period, field) for field in RANKED_BY}
    for field, places in rankings.items():
        if own and places and all(place.player != visitor.pk for place in places):
            places.append(Place(None, visitor.pk, getattr(own, field)))
    ranked = {place.player for places in rankings.values() for place in places}
    players = Player.objects.only("username", "name", "is_deleted").in_bulk(ranked)

    headings = {
        "net": (_("Net winnings"), _("Gold")),
        "biggest_win": (_("Biggest win"), _("Gold")),
        "best_streak": (_("Longest streak"), _("Wins in a row")),
    }
    content = render(
        "wuerfelkrieg/records/fame.html",
        rankings=[
            (*headings[field], [(place, players[place.player].display_name) for place in places])
            for field, places in rankings.items()
            if places
        ],
        visitor=visitor.pk,
        is_all_time=is_all_time,
        this_week=address(op="fame", table=table.slug),
        all_time=address(op="fame", table=table.slug, period="all"),
    )
    return Reading(content, {"period": "all"} if is_all_time else {})


def ranking(circle: int, period: int, field: str) -> list[Place]:
    """The top of one index. Equals share a rank."""
    standings = Standing.objects.filter(circle=circle, period=period, **{f"{field}__gt": 0})
    best = list(standings.order_by(f"-{field}", "-player_id").values_list("player", field)[:PLACES])
    values = [value for _player, value in best]
    return [Place(values.index(value) + 1, player, value) for player, value in best]
