from django.conf import settings
from django.db import models


class Purse(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    gold = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.gold} gold"
