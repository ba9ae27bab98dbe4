"""How this project runs granian. It serves any WSGI application the same way."""

import multiprocessing
import os
import signal
import socket
import threading
from typing import Any

from django.db import connection
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

# SQLite has one writer at a time, so more processes than this would only queue.
DEFAULT_WORKERS = min(os.cpu_count() or 1, 4)
# Threads pay only while they wait for a database server. On SQLite, a second one would just keep
# the holder of the write lock waiting for the interpreter.
THREADS_FOR_A_DATABASE_SERVER = 2
SECONDS_TO_FINISH_ON_STOP = 5


def run(
    application: str, *, port: int, host: str = "127.0.0.1", workers: int = DEFAULT_WORKERS
) -> None:
    """Serve the application with this dotted path until SIGINT or SIGTERM."""
    Granian(
        application,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=workers,
        blocking_threads=1 if connection.vendor == "sqlite" else THREADS_FOR_A_DATABASE_SERVER,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH_ON_STOP,
        log_level=LogLevels.warning,
    ).serve(target_loader=_load_in_worker)


def check_address(host: str, port: int) -> None:
    """Raise OSError unless it is free. Granian would silently share it with another granian."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    socket.create_server((host, port), family=family).close()


def _load_in_worker(application: str) -> Any:
    # Ctrl-C reaches the workers too, and the parent then sends SIGTERM. A worker that gets both
    # at once can sleep through them, and has to be killed.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    # Until granian sets the worker's own handler, the one forked from the parent would ignore it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return import_string(application)


def _end_with_parent() -> None:
    """The workers of a killed server would keep its port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)
