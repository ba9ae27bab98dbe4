"""The time limit for waiting on the database."""

import time
from contextvars import ContextVar

# Nine, so that the 503 page has arrived within ten.
DATABASE_SECONDS = 9

# `serve` sets this, so that the time spent waiting for a thread counts toward the limit.
request_arrival: ContextVar[float | None] = ContextVar("request_arrival", default=None)


def deadline() -> float:
    """Return the `time.monotonic()` at which this request stops waiting for the database."""
    return (request_arrival.get() or time.monotonic()) + DATABASE_SECONDS
