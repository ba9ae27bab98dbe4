"""Works the totals out afresh from the matches, to check or to replace the stored ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Model, Q, QuerySet

from wuerfelkrieg.db.batches import in_batches
from wuerfelkrieg.formats.days import day_of
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import all_players, purse_of
from wuerfelkrieg.records import periods, totals
from wuerfelkrieg.records.models import ALL_TIME, LastVisit, Standing, TableDay

# The figures of each TableDay, by day and table.
Days = defaultdict[tuple[date, int], Counter[str]]
# By player and period.
Standings = dict[tuple[Any, int], Standing]


def _parts() -> Iterator[tuple[QuerySet[Any], Sequence[Model]]]:
    """Yield the stored totals and the rows that should stand there, a few players at a time."""
    days: Days = defaultdict(Counter)
    played = Duel.objects.filter(state=Duel.State.PLAYED)
    for duel in played.iterator():
        days[_day_of_duel(duel), duel.table_id].update(totals.figures_of_duel(duel))
    for players in in_batches(all_players()):
        settled = Match.objects.filter(player__in=players, state__in=totals.COUNTED, duel=None)
        standings: Standings = {}
        visits: dict[tuple[Any, int], LastVisit] = {}
        purses = map(purse_of, players)
        circles = {purse.player.pk: purse.circle for purse in purses if not purse.is_forgotten}
        for match in settled.order_by("player_id", "pk").iterator():
            day = _add_to_table(days, visits, match)
            for standing in _standings_on(day, match.player_id, standings, circles):
                vars(standing).update(standing.after(match))
        for duel in played.filter(Q(challenger__in=players) | Q(rival__in=players)).iterator():
            day = _day_of_duel(duel)
            for standing in _standings_on(day, totals.winner_of(duel), standings, circles):
                standing.duel_wins += 1
        yield Standing.objects.filter(player__in=players), list(standings.values())
        yield LastVisit.objects.filter(player__in=players), list(visits.values())
    # Deleting users may have emptied a day.
    for key in TableDay.objects.filter(matches=0, duels=0).values_list("day", "table_id"):
        days[key].update()
    due = [TableDay(day=day, table_id=table, **figures) for (day, table), figures in days.items()]
    yield TableDay.objects.all(), due


def findings(**signal: object) -> Iterator[str]:
    """Describe each stored total that the matches do not bear out."""
    for rows, recounted in _parts():
        stored = {row.pk: row for row in rows}
        for due in recounted:
            if found := stored.pop(due.pk, None):
                yield from _differences(found, due)
            else:
                yield f"{due}: missing"
        for row in stored.values():
            yield f"{row}: no match accounts for it"


@transaction.atomic
def rewrite() -> None:
    """Replace the stored totals. It holds every player's lock, so play waits meanwhile."""
    list(all_players().select_for_update().order_by("pk").values_list("pk"))
    for stored, due in _parts():
        stored.delete()
        stored.bulk_create(due, batch_size=500)


def subtract(matches: Sequence[Match], **signal: object) -> None:
    """Take a deleted user's matches out of the tables' totals."""
    days: Days = defaultdict(Counter)
    visits: dict[tuple[Any, int], LastVisit] = {}
    for match in matches:
        if match.state in totals.COUNTED:
            _add_to_table(days, visits, match)
    for (day, table), figures in sorted(days.items()):
        # Totals that never counted these matches are left to the audit, and stop no deletion.
        counted = {f"{name}__gte": figure for name, figure in figures.items()}
        less = {name: F(name) - figure for name, figure in figures.items()}
        TableDay.objects.filter(day=day, table_id=table, **counted).update(**less)


def _differences(found: Model, due: Model) -> Iterator[str]:
    for field in due._meta.concrete_fields:
        stored, counted = field.value_from_object(found), field.value_from_object(due)
        if stored != counted:
            yield f"{due}: {field.name} is {stored}, but the matches give {counted}"


def _day_of_duel(duel: Duel) -> date:
    return duel.moved_on or day_of(duel.moved_at)


def _add_to_table(days: Days, visits: dict[tuple[Any, int], LastVisit], match: Match) -> date:
    """Add a match to its table's figures, and return the day on which it counts."""
    day = match.closed_on or day_of(match.closed_at or match.opened_at)
    key: tuple[Any, int] = match.player_id, match.table_id
    last = visits.get(key)
    first_in = periods.begun_since(last.day if last else None, day)
    if first_in:
        visits[key] = LastVisit(pk=key, day=day)
    days[day, match.table_id].update(totals.figures_of(match, first_in))
    return day


def _standings_on(
    day: date, player: Any, standings: Standings, circles: dict[Any, int]
) -> Iterator[Standing]:
    """Yield the player's all-time and weekly standing, if the player is in `circles`."""
    for period in (ALL_TIME, periods.week_number(day)) if player in circles else ():
        if (player, period) not in standings:
            standings[player, period] = Standing(
                player_id=player, period=period, circle=circles[player]
            )
        yield standings[player, period]
