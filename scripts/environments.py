"""Runs a command in a virtual environment that matches the pinned requirements.

Any Python 3 can read this file, so that an old one can hand over to a newer one.
"""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
IS_WINDOWS = os.name == "nt"
PYTHON = "Scripts/python.exe" if IS_WINDOWS else "bin/python"
DRIVERS = {
    "postgres": "requirements-postgresql.txt",
    "postgresql": "requirements-postgresql.txt",
    "mysql": "requirements-mariadb.txt",
    "mariadb": "requirements-mariadb.txt",
}


def run(name, requirements, arguments):
    """Become the environment's Python, so that signals and the exit status are its own."""
    folder = ROOT / name
    scheme = os.environ.get("DATABASE_URL", "").strip().partition(":")[0].lower()
    wanted = [*requirements, DRIVERS[scheme]] if scheme in DRIVERS else requirements
    try:
        if not _works(folder) or _outdated(folder, wanted):
            # Of two scripts started together, one installs and the other waits.
            with _locked(ROOT / f"{name}.lock"):
                if not _works(folder):
                    _create(folder)
                _install(folder, _outdated(folder, wanted))
    except KeyboardInterrupt:
        sys.exit(130)
    except sqlite3.OperationalError as error:
        sys.exit(f"Cannot keep a virtual environment in {ROOT}: {error}.")
    command = [str(folder / PYTHON), *arguments]
    if not IS_WINDOWS:
        os.execv(command[0], command)
    # There `execv` would give the prompt back at once. Ctrl-C reaches the child by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def _locked(file):
    """SQLite is the standard library's only file lock that works on every system."""
    database = sqlite3.connect(str(file), timeout=0.5, isolation_level=None)
    while not database.in_transaction:
        try:
            database.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
    return closing(database)


def _works(folder):
    return (folder / "installed").is_dir() and (folder / PYTHON).exists()


def _create(folder):
    print(f"Making a virtual environment in {folder}", file=sys.stderr)
    if subprocess.call([_recent_python(), "-m", "venv", "--clear", str(folder)]):
        sys.exit("Could not make the environment; Python's message is above.")
    (folder / "installed").mkdir()


def _recent_python():
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 20):
        found = shutil.which(f"python3.{minor}")
        if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
            return found
    sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")


def _outdated(folder, requirements):
    def is_installed(name):
        installed = folder / "installed" / name
        return installed.exists() and installed.read_bytes() == (ROOT / name).read_bytes()

    return [name for name in requirements if not is_installed(name)]


def _install(folder, requirements):
    pip = [str(folder / PYTHON), "-m", "pip", "--disable-pip-version-check"]
    for name in requirements:
        pinned, installed = ROOT / name, folder / "installed" / name
        print(f"Installing {name}", file=sys.stderr)
        if subprocess.call([*pip, "install", "--quiet", "--requirement", str(pinned)]):
            sys.exit(f"Could not install {name}; pip's message is above.")
        shutil.copyfile(pinned, installed)
