from typing import Any
from uuid import uuid4

from django.contrib.auth.models import AbstractUser
from django.db import models


class Guest(AbstractUser):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    coins = models.PositiveIntegerField(default=500, editable=False)

    def save(self, **options: Any) -> None:
        """Never writes the coins back: a match may have changed them since they were read."""
        if not self._state.adding and options.get("update_fields") is None:
            names = {field.name for field in self._meta.concrete_fields}
            options["update_fields"] = names - {"id", "coins"}
        super().save(**options)
