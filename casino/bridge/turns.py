"""Makes each linked server's calls take turns, so that none can fill the service's queue.

`serve` runs this before a request reaches a thread pool, so it cannot use the database.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from io import BytesIO
from threading import Semaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import DatabaseError, connection

from casino.bridge import signing
from casino.bridge.models import Server
from casino.http import gate

# For each server, in each worker. Far more than a crowded evening brings after a stall.
MOST_CALLS = 128
# On SQLite a worker has one thread for moves, where a second call would only wait ahead of others.
MOST_AT_WORK = 1 if connection.vendor == "sqlite" else 2
# The uploaded file has given up by then.
LONGEST_WAIT_SECONDS = 3
# Or a server that tries again at once would keep the worker busy with refusals.
SECONDS_BEFORE_REFUSAL = 0.1

# By server id, as this worker last saw them. All calls that these do not prove share one queue.
keys: dict[int, str] = {}


class Turns:
    """WSGI middleware that queues each server's calls, and refuses only a flood."""

    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        # Load the keys now, so that calls with a wrong one cannot crowd out a server's first.
        with suppress(DatabaseError), closing(connection):
            keys.update(Server.objects.values_list("pk", "key"))
        self.seats: dict[int, Semaphore] = defaultdict(partial(Semaphore, MOST_CALLS))
        self.at_work: dict[int, Semaphore] = defaultdict(partial(Semaphore, MOST_AT_WORK))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].endswith(signing.ENDPOINT):
            return self.application(environ, start_response)
        server = _proven_sender(environ)
        seats, at_work = self.seats[server], self.at_work[server]
        with ExitStack() as taken:
            if seats.acquire(blocking=False):
                taken.callback(seats.release)
                if at_work.acquire(timeout=LONGEST_WAIT_SECONDS):
                    taken.callback(at_work.release)
                    return self.application(environ, start_response)
        time.sleep(SECONDS_BEFORE_REFUSAL)
        start_response("429 Too Many Requests", [("Content-Type", "text/plain")])
        return [b"this server has too many calls under way at once"]


def _proven_sender(environ: WSGIEnvironment) -> int:
    """Return the server's id if the call's signature is valid, else 0."""
    length = gate.announced_length(environ)
    if not 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return 0
    body = environ["wsgi.input"].read(length)
    environ["wsgi.input"] = BytesIO(body)
    named = re.search(rb"(?:^|&)server=([0-9]{1,18})", body)
    key, signature = named and keys.get(int(named[1])), environ.get("HTTP_BRIDGE_SIGNATURE", "")
    return int(named[1]) if named and key and signing.request_is_signed(key, body, signature) else 0
