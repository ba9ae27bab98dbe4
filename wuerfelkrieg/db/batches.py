from collections.abc import Iterator
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def in_batches(rows: QuerySet[M], size: int = 200) -> Iterator[list[M]]:
    """Every row, a few at a time, so that what hangs on them never has to fit in memory."""
    rest = rows = rows.order_by("pk")
    while batch := list(rest[:size]):
        yield batch
        rest = rows.filter(pk__gt=batch[-1].pk)
