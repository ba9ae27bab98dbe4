from django.conf import settings
from django.db import models


class Chips(models.Model):
    """What an account plays with. Unlike an Attribute, a plain model is never cached."""

    account = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="chips"
    )
    amount = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.amount} chips"
