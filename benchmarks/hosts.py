"""Starts and stops `benchmarks.host` on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SECONDS_TO_START = 3600


@dataclass(frozen=True)
class Host:
    port: int
    pid: int
    # Its players' sessions, and the product's linked servers with their keys.
    keys: dict[str, Any]
    environment: dict[str, str]

    def megabytes_a_worker(self) -> float | None:
        """The largest resident size that any worker has had. Only Linux tells."""
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        workers = [pid for children in lists for pid in children.read_text().split()]
        status = "".join(Path(f"/proc/{pid}/status").read_text() for pid in workers)
        peaks = re.findall(r"VmHWM:\s*(\d+) kB", status)
        return max((int(peak) / 1024 for peak in peaks), default=None)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """In the checkout: /tmp may be memory, where a commit costs nothing."""
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=ROOT) as folder:
        yield Path(folder)


@contextmanager
def started(settings: str, folder: Path, accounts: int, past_matches: int = 0) -> Iterator[Host]:
    """On a throwaway SQLite database in `folder`, whatever this shell's settings say."""
    ours = ("CASINO_", "DATABASE_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"CASINO_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": settings}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    keys = folder / f"{settings}.json"
    command = [sys.executable, "-m", "benchmarks.host", str(keys)]
    command += map(str, (port, accounts, past_matches))
    with subprocess.Popen(command, cwd=ROOT, env=environment) as process:
        try:
            wait_for(port, process)
            yield Host(port, process.pid, json.loads(keys.read_text()), environment)
        finally:
            process.terminate()


def wait_for(port: int, process: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise SystemExit("A server did not start.")
