from axes.models import AccessAttempt
from axes.utils import reset
from django.conf import settings
from django.utils import timezone

from casino.accounts.models import Player


def is_locked_out(player: Player) -> bool:
    """At any address."""
    return bool(
        AccessAttempt.objects.filter(
            username=player.login_key,
            failures_since_start__gte=settings.AXES_FAILURE_LIMIT,
            attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME,
        ).exists()
    )


def lift(player: Player) -> None:
    reset(username=player.login_key)
