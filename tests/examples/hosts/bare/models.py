from django.conf import settings
from django.db import models


class Wallet(models.Model):
    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    coins = models.PositiveBigIntegerField()

    def __str__(self):
        return f"wallet of {self.owner}"
