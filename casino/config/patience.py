"""How long anyone waits for the database."""

import time
from contextvars import ContextVar

# So that the 503 page has arrived within ten.
SECONDS = 9

# A server that keeps requests waiting says when this one came, so that the waits do not add up.
arrival: ContextVar[float | None] = ContextVar("arrival", default=None)


def deadline() -> float:
    """On the clock of `time.monotonic`."""
    return (arrival.get() or time.monotonic()) + SECONDS
