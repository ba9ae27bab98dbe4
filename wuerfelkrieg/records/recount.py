"""Works the totals out afresh from the matches."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Model, QuerySet

from wuerfelkrieg.db.batches import in_batches
from wuerfelkrieg.formats.days import day_of
from wuerfelkrieg.models import Match
from wuerfelkrieg.purses import all_players, purse_of
from wuerfelkrieg.records import periods, totals
from wuerfelkrieg.records.models import ALL_TIME, LastVisit, Standing, TableDay

# The figures of each TableDay, by day and table.
Days = defaultdict[tuple[date, int], Counter[str]]


class Part(NamedTuple):
    """Some of the stored totals, and the rows that should stand there."""

    stored: QuerySet[Any]
    due: Sequence[Model]


def parts() -> Iterator[Part]:
    """All totals, a few players at a time."""
    days: Days = defaultdict(Counter)
    for players in in_batches(all_players()):
        settled = Match.objects.filter(player__in=players, state__in=totals.COUNTED)
        standings: dict[tuple[int, int], Standing] = {}
        visits: dict[tuple[int, int], LastVisit] = {}
        purses = map(purse_of, players)
        circles = {purse.player.pk: purse.circle for purse in purses if not purse.is_forgotten}
        for match in settled.order_by("player_id", "pk").iterator():
            day = day_of(match.closed_at or match.opened_at)
            _add_to_table(days, visits, match, day)
            if match.player_id in circles:
                _add_to_standings(standings, circles[match.player_id], match, day)
        yield Part(Standing.objects.filter(player__in=players), list(standings.values()))
        yield Part(LastVisit.objects.filter(player__in=players), list(visits.values()))
    due = [TableDay(day=day, table_id=table, **figures) for (day, table), figures in days.items()]
    yield Part(TableDay.objects.all(), due)


@transaction.atomic
def rewrite() -> None:
    """Replace the stored totals. It holds every player's lock, so play waits meanwhile."""
    list(all_players().select_for_update().order_by("pk").values_list("pk"))
    for stored, due in parts():
        stored.delete()
        stored.bulk_create(due, batch_size=500)


def _add_to_table(
    days: Days, visits: dict[tuple[int, int], LastVisit], match: Match, day: date
) -> None:
    last = visits.get(key := (match.player_id, match.table_id))
    first_in = periods.begun_since(last.day if last else None, day)
    if first_in:
        visits[key] = LastVisit(player_id=match.player_id, table_id=match.table_id, day=day)
    days[day, match.table_id].update(totals.figures_of(match, first_in))


def _add_to_standings(
    standings: dict[tuple[int, int], Standing], circle: int, match: Match, day: date
) -> None:
    for period in (ALL_TIME, periods.week_number(day)):
        if (key := (match.player_id, period)) not in standings:
            standings[key] = Standing(player_id=match.player_id, period=period, circle=circle)
        vars(standings[key]).update(standings[key].after(match))
