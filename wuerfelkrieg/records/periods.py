"""The calendar's days, weeks, months and years. A week begins on Monday."""

from calendar import monthrange
from datetime import date, timedelta

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Span(TextChoices):
    DAY = "day", _("day")
    WEEK = "week", _("week")
    MONTH = "month", _("month")
    YEAR = "year", _("year")
    ALL_TIME = "all_time", _("all time")

    def around(self, day: date) -> tuple[date, date]:
        """Return the first and the last day of the period that holds `day`."""
        match self:
            case Span.DAY:
                return day, day
            case Span.WEEK:
                monday = day - timedelta(day.weekday())
                return monday, monday + timedelta(6)
            case Span.MONTH:
                return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])
            case Span.YEAR:
                return date(day.year, 1, 1), date(day.year, 12, 31)
            case Span.ALL_TIME:
                return date.min, date.max


def begun_since(earlier: date | None, day: date) -> list[Span]:
    """Return the spans that began a new period between `earlier` and `day`."""
    return [span for span in Span if earlier is None or earlier < span.around(day)[0]]


def week_number(day: date) -> int:
    """Return the ISO week as one number: 202652 for the 52nd week of 2026."""
    year, week, _weekday = day.isocalendar()
    return 100 * year + week
