"""Dates in the project's TIME_ZONE, not in the visitor's. They work with USE_TZ on or off."""

from datetime import date, datetime, time

from django.conf import settings
from django.utils import timezone


def day_of(moment: datetime) -> date:
    if timezone.is_naive(moment):
        return moment.date()
    return timezone.localdate(moment, timezone.get_default_timezone())


def today() -> date:
    return day_of(timezone.now())


def last_midnight() -> datetime:
    zone = timezone.get_default_timezone() if settings.USE_TZ else None
    return datetime.combine(today(), time.min, zone)
