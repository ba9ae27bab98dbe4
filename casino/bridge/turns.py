"""Makes each linked server's calls take turns, so that none can fill the service's queue.

`serve` puts it before its lanes, where no database is at hand.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from threading import Semaphore
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import DatabaseError, connection

from casino.bridge import signing
from casino.bridge.models import Server
from casino.http import gate

# For each server, in each worker.
MOST_CALLS = 12
# On SQLite a worker has one thread for moves, where a second call would only wait ahead of others.
MOST_AT_WORK = 1 if connection.vendor == "sqlite" else 2
# Or a server that tries again at once would keep the worker busy with refusals.
SECONDS_BEFORE_REFUSAL = 0.1
# For a while after a refusal, the server rests after each call, and leaves the worker to others.
SECONDS_SLOWED, SECONDS_OF_REST = 1, 0.05
REFUSAL = f"this server has more than {MOST_CALLS} calls under way at once".encode()

# By server id, as this worker last saw them. All calls that these do not prove share one queue.
keys: dict[int, str] = {}


class Turns:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        # Or calls with a wrong key could keep a server from ever proving its own.
        with suppress(DatabaseError), closing(connection):
            keys.update(Server.objects.values_list("pk", "key"))
        self.seats: dict[int, Semaphore] = defaultdict(partial(Semaphore, MOST_CALLS))
        self.at_work: dict[int, Semaphore] = defaultdict(partial(Semaphore, MOST_AT_WORK))
        self.slowed_until: dict[int, float] = defaultdict(float)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ["PATH_INFO"].endswith(signing.ENDPOINT):
            return self.application(environ, start_response)
        server = _proven_sender(environ)
        seats = self.seats[server]
        if not seats.acquire(blocking=False):
            self.slowed_until[server] = time.monotonic() + SECONDS_SLOWED
            time.sleep(SECONDS_BEFORE_REFUSAL)
            start_response("429 Too Many Requests", [("Content-Type", "text/plain")])
            return [REFUSAL]
        try:
            with self.at_work[server]:
                reply = self.application(environ, start_response)
                if time.monotonic() < self.slowed_until[server]:
                    time.sleep(SECONDS_OF_REST)
                return reply
        finally:
            seats.release()


def _proven_sender(environ: WSGIEnvironment) -> int:
    """Or one server could take another's turns."""
    length = gate.announced_length(environ)
    if not 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return 0
    body = environ["wsgi.input"].read(length)
    environ["wsgi.input"] = BytesIO(body)
    named = re.search(rb"(?:^|&)server=([0-9]{1,18})", body)
    key, signature = named and keys.get(int(named[1])), environ.get("HTTP_BRIDGE_SIGNATURE", "")
    return int(named[1]) if named and key and signing.request_is_signed(key, body, signature) else 0
