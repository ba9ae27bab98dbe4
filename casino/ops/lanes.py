"""Runs pages, moves and password forms in separate thread pools, so that none stalls the others.

The server's many threads only wait: for a body, and then for the reply. The application runs in
three small pools, which also bound the number of database connections.
"""

import logging
import re
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.db import connection

from casino.config import timeouts
from casino.http import gate

# Each of these may hash a password, which takes as long as a hundred moves.
SLOW_FORMS = re.compile(r"/(login|create|password)\.php|/account/|/admin/")
THREADS_A_LANE = 4
# Later than the database's own time limits, which end a request more cleanly.
SECONDS_UNTIL_OVERDUE = timeouts.DATABASE_SECONDS + 3

Reply = tuple[str, list[tuple[str, str]], bytes]

logger = logging.getLogger(__name__)


class Lanes:
    def __init__(self, application: WSGIApplication) -> None:
        self.application = application
        self.pages = ThreadPoolExecutor(THREADS_A_LANE)
        # On SQLite a second move would only keep the writer waiting for the interpreter.
        self.moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else THREADS_A_LANE)
        self.slow_forms = ThreadPoolExecutor(1)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers, body = self._reply_to(environ)
        start_response(status, headers)
        # Granian sends a list at once, but hands any other reply across threads chunk by chunk.
        return [body]

    def _reply_to(self, environ: WSGIEnvironment) -> Reply:
        length = gate.announced_length(environ)
        if 0 < length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            body = environ["wsgi.input"].read(length)
            if len(body) < length:  # cut off, a stake of 100 could read as 10
                return "400 Bad Request", [], b"The request was cut off.\n"
            environ["wsgi.input"] = BytesIO(body)
        work = self._lane_of(environ).submit(self._run, environ.copy(), time.monotonic())
        try:
            return work.result(SECONDS_UNTIL_OVERDUE)
        except TimeoutError:
            work.cancel()
            logger.error("Gave up on a request: the database is silent, or too much is asked.")
            return self._run(environ | {gate.OVERDUE: True}, time.monotonic())

    def _lane_of(self, environ: WSGIEnvironment) -> ThreadPoolExecutor:
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return self.pages
        return self.slow_forms if SLOW_FORMS.search(environ["PATH_INFO"]) else self.moves

    def _run(self, environ: WSGIEnvironment, arrival: float) -> Reply:
        timeouts.request_arrival.set(arrival)
        head: list[Any] = []
        response: Any = self.application(environ, lambda *started: head.extend(started))  # type: ignore[arg-type]
        try:
            return head[0], head[1], b"".join(response)
        finally:
            response.close()
