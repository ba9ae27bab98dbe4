"""The product as real processes: management commands, and servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120
QUICK_SETTINGS = "tests.support.process_settings"


def free_port():
    """It is left in TIME_WAIT: a server may ask for it, but no other test is given it by chance."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()):
            listener.accept()[0].close()
        return listener.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def url_of_test_database(port=None):
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    login = f"{quote(database['USER'], safe='')}:{quote(database['PASSWORD'], safe='')}"
    address = f"{database['HOST']}:{port or database['PORT']}"
    return f"{connection.vendor}://{login}@{address}/{database['NAME']}"


class Server:
    """A command that listens on a port, in a process group of its own."""

    def __init__(self, command, host, port, log, **options):
        self.host, self.port, self.url, self.log = host, port, f"http://{host}:{port}", log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, start_new_session=True, **options
            )

    @property
    def output(self):
        return self.log.read_text()

    def is_ready(self):
        assert self.process.poll() is None, self.output
        return is_listening(self.port, self.host)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def kill(self):
        """SIGKILL for the server and all its workers at once."""
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            wait_until(lambda: not is_listening(self.port, self.host))


class Install:
    """A data folder and its environment. Keyword arguments are environment variables.

    Without DATABASE_URL it has a SQLite database of its own.
    """

    def __init__(self, folder, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.folder, self.data_dir, self.program = folder, folder / "data", program
        ours = ("CASINO_", "DATABASE_URL", "DJANGO_", "PYTHONPATH")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = {**inherited, "CASINO_DATA_DIR": str(self.data_dir), **variables}
        self.servers, self.starts = [], count()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for server in self.servers:
            server.kill()

    def manage(self, *arguments, **variables):
        """Run a management command to its end, and return the CompletedProcess."""
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            env=self.environment | variables,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def refusal_to_serve(self, **variables):
        """The one line with which `serve` gives up."""
        result = self.manage("serve", f"--port={free_port()}", **variables)
        assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
        return result.stderr

    def serve(self, *arguments, port=None, **variables):
        port = port or free_port()
        return self.start([*self.program, "serve", f"--port={port}", *arguments], port, **variables)

    def start(self, command, port, host="127.0.0.1", **variables):
        log = self.folder / f"server-{next(self.starts)}.log"
        server = Server(command, host, port, log, env=self.environment | variables, cwd=self.folder)
        self.servers.append(server)
        wait_until(server.is_ready)
        return server


def on_test_database(folder):
    """Its processes share the test's rows and sessions, on whichever database the suite uses."""
    return Install(
        folder,
        DATABASE_URL=url_of_test_database(),
        CASINO_SECRET_KEY=settings.SECRET_KEY,
        DJANGO_SETTINGS_MODULE=QUICK_SETTINGS,
    )


@pytest.fixture
def install(tmp_path):
    """A newcomer's install: an empty data folder, and SQLite."""
    with Install(tmp_path) as install:
        yield install


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """A fresh install's SQLite file. Copy it: `migrate` takes seconds."""
    install = Install(tmp_path_factory.mktemp("migrated"))
    result = install.manage("migrate")
    assert result.returncode == 0, result.stderr
    return install.data_dir / "casino.sqlite3"


@pytest.fixture
def live(install, migrated_database):
    """Gives `install` a migrated database and quick passwords, and returns the database's file."""
    install.data_dir.mkdir()
    install.environment["DJANGO_SETTINGS_MODULE"] = QUICK_SETTINGS
    return shutil.copy(migrated_database, install.data_dir / "casino.sqlite3")


@pytest.fixture
def install_on_test_database(tmp_path, transactional_db):
    with on_test_database(tmp_path) as install:
        yield install
