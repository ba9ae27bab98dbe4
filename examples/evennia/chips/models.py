from django.conf import settings
from django.db import models


class Chips(models.Model):
    """An account's chips. They are a plain model, since Evennia caches Attributes."""

    account = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="chips"
    )
    amount = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.amount} chips"
