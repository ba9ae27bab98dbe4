"""Where Django and axes keep a player's name."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType

from casino.accounts import login_locks
from casino.accounts.models import Player


def forget(player: Player) -> None:
    login_locks.lift(player)
    about_player = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
    )
    about_player.update(object_repr=f"#{player.pk}")
