from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models


class Guest(AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    coins = models.PositiveIntegerField(default=500)
