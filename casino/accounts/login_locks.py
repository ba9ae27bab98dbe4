"""Too many wrong passwords lock a name at an address. django-axes does the counting."""

from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils import timezone

from casino.accounts import names
from casino.accounts.models import Player

CLOCKS_MAY_DIFFER_BY = timedelta(minutes=1)


class Handler(AxesDatabaseHandler):
    """Ignores failed logins that are dated in the future, as after the clock was set back."""

    def get_user_attempts(self, *args: Any, **options: Any) -> list[QuerySet]:
        found = super().get_user_attempts(*args, **options)
        return [attempts.filter(attempt_time__range=_counted_time()) for attempts in found]

    def clean_expired_user_attempts(self, *args: Any, **options: Any) -> int:
        expired = AccessAttempt.objects.exclude(attempt_time__range=_counted_time())
        return int(expired.delete()[0])


def throttled_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    return _lock_name((credentials or request.POST).get("username") or "")


def is_locked_out(player: Player) -> bool:
    """Tell whether the name is locked at any address. Axes keeps a row for each browser."""
    attempts = _attempts(player).filter(attempt_time__range=_counted_time())
    by_address = attempts.values("ip_address").annotate(failures=Sum("failures_since_start"))
    return bool(by_address.filter(failures__gte=settings.AXES_FAILURE_LIMIT))


def lift(player: Player) -> None:
    _attempts(player).delete()


def _attempts(player: Player) -> QuerySet:
    return AccessAttempt.objects.filter(username=_lock_name(player.username))


def _lock_name(typed: str) -> str:
    """Return one key for all spellings, in ASCII: in axes' table, MariaDB takes Jörg for Jorg."""
    return quote(names.login_key(typed[: names.LONGEST_TYPED]), safe=" ")[:255]


def _counted_time() -> tuple[datetime, datetime]:
    now = timezone.now()
    return now - settings.AXES_COOLOFF_TIME, now + CLOCKS_MAY_DIFFER_BY
