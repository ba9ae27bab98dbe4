"""A throwaway MariaDB server that listens only on a socket in a temporary folder."""

import getpass
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

PROGRAMS = ("mariadb", "mariadb-dump", "mariadb-install-db")
START_SECONDS = 60


@dataclass(frozen=True)
class MariaDB:
    socket: Path

    def run(self, program, *arguments, stdin=b""):
        """The output of a client program, such as mariadb-dump, run as root."""
        return _output(
            [program, "--no-defaults", f"--socket={self.socket}", "--user=root", *arguments], stdin
        )

    def execute(self, sql, database=None):
        return self.run("mariadb", *([database] if database else []), stdin=sql)

    def url(self, database):
        """A value for DATABASE_URL."""
        return f"mysql://root@{quote(str(self.socket), safe='')}/{database}"


@contextmanager
def running_mariadb():
    # A folder of its own, since the path of a socket may be only about 100 bytes long.
    with tempfile.TemporaryDirectory(prefix="mariadb-") as name:
        folder = Path(name)
        server = MariaDB(folder / "socket")
        options = [
            "--no-defaults",
            f"--datadir={folder / 'data'}",
            f"--user={getpass.getuser()}",
            "--innodb-log-file-size=16M",
            "--character-set-server=utf8mb4",
        ]
        _output(["mariadb-install-db", *options, "--auth-root-authentication-method=normal"])
        log = folder / "log"
        options += [f"--socket={server.socket}", "--skip-networking", f"--log-error={log}"]
        with subprocess.Popen([_daemon(), *options], stderr=subprocess.DEVNULL) as process:
            try:
                _wait_until_ready(server, process, log)
                yield server
            finally:
                process.kill()  # nothing in it is worth a clean shutdown


def _daemon():
    # Debian keeps it where only root's PATH looks.
    return shutil.which("mariadbd", path=os.environ["PATH"] + ":/usr/sbin") or "mariadbd"


def _wait_until_ready(server, process, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.execute(b"SELECT 1")
        except RuntimeError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"MariaDB did not start:\n{log.read_text() if log.exists() else ''}")


def _output(command, stdin=b""):
    result = subprocess.run(command, input=stdin, capture_output=True)
    if result.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{result.stderr.decode(errors='replace')}")
    return result.stdout
