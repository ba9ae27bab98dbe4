from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model


class DefaultRouter:
    """Routes the game's rows, and those reached from them, to `default`: a replica may lag."""

    def db_for_read(self, model: type[Model], **hints: Any) -> str | None:
        return DEFAULT_DB_ALIAS if _is_ours(model) or _is_ours(hints.get("instance")) else None

    db_for_write = db_for_read


def _is_ours(model: type[Model] | Model | None) -> bool:
    return model is not None and model._meta.app_label in ("wuerfelkrieg", "wuerfelkrieg_records")
