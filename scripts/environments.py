"""Runs a command in a virtual environment that matches the pinned requirements.

Any Python 3 can read this file, so that an old one can hand over to a newer one.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)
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
        # Of two scripts started together, one installs and the other waits.
        with Path(__file__).open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not _works(folder):
                _create(folder)
            _install(folder, wanted)
    except KeyboardInterrupt:
        sys.exit(130)
    python = str(folder / "bin" / "python")
    os.execv(python, [python, *arguments])


def _works(folder):
    return (folder / "installed").is_dir() and (folder / "bin" / "python").exists()


def _create(folder):
    print(f"Making a virtual environment in {folder}", file=sys.stderr)
    if subprocess.call([_recent_python(), "-m", "venv", "--clear", str(folder)]):
        sys.exit("Could not make the environment. On Debian and Ubuntu, install python3-venv.")
    (folder / "installed").mkdir()


def _recent_python():
    if sys.version_info >= OLDEST_PYTHON:
        return sys.executable
    for minor in range(OLDEST_PYTHON[1], 20):
        found = shutil.which(f"python3.{minor}")
        if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
            return found
    sys.exit(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")


def _install(folder, requirements):
    pip = [str(folder / "bin" / "python"), "-m", "pip", "--disable-pip-version-check"]
    for name in requirements:
        pinned, installed = ROOT / name, folder / "installed" / name
        if installed.exists() and installed.read_bytes() == pinned.read_bytes():
            continue
        print(f"Installing {name}", file=sys.stderr)
        if subprocess.call([*pip, "install", "--quiet", "--requirement", str(pinned)]):
            sys.exit(f"Could not install {name}; pip's message is above.")
        shutil.copyfile(pinned, installed)
