from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def in_batches(rows: QuerySet[M], size: int = 200) -> Iterator[list[M]]:
    """Yield all rows in small lists, ordered by key, so that a large table fits in memory."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1].pk)
