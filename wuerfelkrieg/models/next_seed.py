from typing import ClassVar, Self

from django.conf import settings
from django.db import models

from wuerfelkrieg.db.prepared import PreparedManager


class NextSeed(models.Model):
    """The secret seed of a player's next match. Only its hash is shown."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    seed = models.CharField(max_length=64)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"next seed of player {self.player_id}"
