"""Computes the admin's report for a period from the tables' daily totals."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate

from django.db.models import QuerySet, Sum

from wuerfelkrieg.formats.days import today
from wuerfelkrieg.models import Table
from wuerfelkrieg.records import odds
from wuerfelkrieg.records.models import FACE_FIELDS, NEW_PLAYER_FIELDS, TableDay
from wuerfelkrieg.records.periods import Span

GOLD_FIELDS = ("staked", "paid", "promised")
DUEL_FIELDS = ("duels", "duel_staked", "duel_paid")


@dataclass(frozen=True)
class Takings:
    staked: int = 0
    paid: int = 0
    promised: int = 0

    @property
    def take(self) -> int:
        return self.staked - self.paid

    @property
    def expected_take(self) -> Decimal:
        """What the house would keep on average, by the terms that each match was played on."""
        chance = odds.of_winning()
        return self.staked - Decimal(self.promised * chance.numerator) / chance.denominator


@dataclass(frozen=True)
class Line:
    # Both None in the sum of several tables, which the same player may have visited.
    table: Table | None
    players: int | None
    matches: int
    takings: Takings
    faces: list[int]
    duels: int
    duel_takings: Takings


@dataclass(frozen=True)
class Selection:
    span: Span
    # Any day in the period.
    day: date
    # None for all of them.
    table: Table | None

    @property
    def bounds(self) -> tuple[date, date]:
        return self.span.around(self.day)

    @property
    def days(self) -> QuerySet[TableDay]:
        days = TableDay.objects.filter(day__range=self.bounds)
        return days.filter(table=self.table) if self.table else days


def lines(selection: Selection) -> list[Line]:
    """Return a line for each table that was played at and, if those are several, their sum."""
    players = NEW_PLAYER_FIELDS[selection.span]
    fields = ["matches", players, *GOLD_FIELDS, *DUEL_FIELDS, *FACE_FIELDS.values()]
    rows = selection.days.values_list("table").annotate(*map(Sum, fields)).order_by("table_id")
    sums = {table: dict(zip(fields, figures, strict=True)) for table, *figures in rows}
    tables = Table.objects.in_bulk(sums)

    def line(table: Table | None, figures: dict[str, int]) -> Line:
        return Line(
            table=table,
            players=figures[players] if table else None,
            matches=figures["matches"],
            takings=Takings(*(figures[field] for field in GOLD_FIELDS)),
            faces=[figures[field] for field in FACE_FIELDS.values()],
            duels=figures["duels"],
            duel_takings=Takings(figures["duel_staked"], figures["duel_paid"]),
        )

    found = [line(tables[pk], figures) for pk, figures in sums.items()]
    if len(found) > 1:
        found.append(line(None, {name: sum(one[name] for one in sums.values()) for name in fields}))
    return found


def day_by_day(selection: Selection) -> dict[date, Takings]:
    """Return the takings of every day from the period's first match on, quiet days included."""
    rows = selection.days.values_list("day").annotate(*map(Sum, GOLD_FIELDS))
    played = {day: Takings(*gold) for day, *gold in rows}
    if not played:
        return {}
    first, last = min(played), max(*played, min(selection.bounds[1], today()))
    days = (first + timedelta(offset) for offset in range((last - first).days + 1))
    return {day: played.get(day, Takings()) for day in days}


def running_takes(days: dict[date, Takings]) -> tuple[list[int], list[int]]:
    """Return the running sums of the actual and of the expected take, starting at zero."""
    actual = accumulate((takings.take for takings in days.values()), initial=0)
    expected = accumulate((takings.expected_take for takings in days.values()), initial=Decimal())
    return list(actual), [round(gold) for gold in expected]
