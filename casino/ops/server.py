"""Runs a Django application under granian, the web server of `serve`."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from casino.ops.lanes import Lanes

# SQLite has one writer at a time, so more processes than this would only queue.
DEFAULT_WORKERS = min(os.cpu_count() or 1, 4)
CONNECTIONS_A_WORKER = 512
SECONDS_TO_FINISH_ON_STOP = 5


def run(
    application: str,
    *,
    port: int,
    host: str = "127.0.0.1",
    workers: int = DEFAULT_WORKERS,
    with_settings: Mapping[str, Any] | None = None,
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
        # Made on demand. With one for each connection, no slow sender takes another's.
        blocking_threads=CONNECTIONS_A_WORKER,
        backpressure=CONNECTIONS_A_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH_ON_STOP,
        log_level=LogLevels.error,  # it would warn about so many threads
    ).serve(target_loader=partial(_load_in_worker, with_settings or {}))


def check_address(host: str, port: int) -> None:
    """Raise OSError unless it is free. Granian would silently share it with another granian."""
    # Bind without listening, or a client that waits for the port would think the server is up.
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        # On Windows the option would take the port from its owner.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((host, port))


def _load_in_worker(with_settings: Mapping[str, Any], application: str) -> Any:
    # Ctrl-C reaches the workers too, and the parent then sends SIGTERM. A worker that gets both
    # at once can sleep through them, and has to be killed. Windows kills it in any case.
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    # Until granian sets the worker's own handler, the one forked from the parent would ignore it.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # On Windows and macOS a worker is no fork, and has read the settings anew.
    for name, value in with_settings.items():
        setattr(settings, name, value)
    lanes = Lanes(import_string(application))
    # A full collection would search all that is loaded, and hold up every click for 0.2 seconds.
    gc.freeze()
    before_lanes = getattr(settings, "BEFORE_LANES", "")
    return import_string(before_lanes)(lanes) if before_lanes else lanes


def _end_with_parent() -> None:
    """Exit when the parent process dies, or a killed server's workers would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
