"""Reads the settings that come from outside. A bad value raises BadSetting, which names it."""

import os
import re
import secrets
import stat
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from casino.config.public_url import PublicUrl
from casino.config.scratch import scratch_file

SHORTEST_SECRET_KEY = 50
# By URL scheme: Django's backend, its driver, and the extra that installs the driver.
DATABASES = {
    "sqlite": ("sqlite3", "sqlite3", ""),
    "postgres": ("postgresql", "psycopg", "postgresql"),
    "postgresql": ("postgresql", "psycopg", "postgresql"),
    "mysql": ("mysql", "MySQLdb", "mariadb"),
    "mariadb": ("mysql", "MySQLdb", "mariadb"),
}
# Hosters hand out PostgreSQL's spelling for MariaDB too.
MARIADB_SSL_MODES = {
    "disable": "DISABLED",
    "prefer": "PREFERRED",
    "require": "REQUIRED",
    "verify-ca": "VERIFY_CA",
    "verify-full": "VERIFY_IDENTITY",
}
KNOWN_OPTIONS = {
    "sqlite3": "cached_statements init_command timeout transaction_mode",
    "mysql": (
        "auth_plugin charset client_flag collation compress connect_timeout database host"
        " init_command isolation_level local_infile multi_statements named_pipe password port"
        " read_default_file read_default_group read_timeout server_public_key_path sql_mode ssl"
        " ssl_mode unix_socket use_unicode user write_timeout"
    ),
}


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"Bad setting {name}: {problem}")


def text(name: str) -> str:
    """Return an environment variable, or "" if it is unset."""
    return os.environ.get(name, "").strip()


def switch(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise BadSetting(name, f"{value!r} is neither 1 nor 0.")
    return value in ("1", "true", "yes", "on")


def whole_number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,9}", value):
        raise BadSetting(name, f"{value!r} is not a whole number from 0 to 999999999.")
    return int(value)


def time_zone(name: str, default: str) -> str:
    value = text(name) or default
    try:
        ZoneInfo(value)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise BadSetting(name, f"{value!r} is not a time zone such as Europe/Prague.") from None
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in text(name).replace(",", " ").split()]
    except ValueError as error:
        raise BadSetting(name, f"{error}.") from None


def public_url(name: str) -> PublicUrl | None:
    try:
        return PublicUrl.parse(text(name)) if text(name) else None
    except ValueError:
        example = "https://example.org/ or https://example.org/casino/"
        raise BadSetting(name, f"give an address such as {example}") from None


def data_dir(name: str, checkout: Path | None) -> Path:
    if named := text(name):
        folder = Path(os.path.expanduser(named)).resolve()  # noqa: PTH111 (Path's can raise)
    elif checkout:
        folder = checkout / "data"
    else:
        folder = Path(text("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "wuerfelkrieg"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(name, f"cannot use {folder} as a folder: {error.strerror}.") from None
    # A rescue copy may be wanted of a folder that cannot be written. `serve` refuses such a one.
    with suppress(OSError):
        (folder / "static").mkdir(exist_ok=True)
    return folder


def secret_key(name: str, kept: Path) -> str:
    try:
        key = text(name) or _kept_key(kept)
    except OSError as error:
        raise BadSetting(name, f"it is unset, and {kept} is unusable: {error.strerror}.") from None
    if len(key) < SHORTEST_SECRET_KEY:
        subject = "it" if text(name) else f"it is unset, and the key in {kept}"
        raise BadSetting(name, f"{subject} needs at least {SHORTEST_SECRET_KEY} characters.")
    return key


def _kept_key(kept: Path) -> str:
    if not kept.exists():
        # Linking a finished file lets two first starts agree on one key.
        with scratch_file(kept.parent) as draft, suppress(FileExistsError):
            with draft.open("w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(file.fileno())
            os.link(draft, kept)
    return kept.read_text(errors="replace").strip()


def database(name: str, default_file: Path) -> dict[str, Any]:
    """Read the database's settings from a URL. No message repeats it: it may hold a password."""
    if not text(name):
        _keep_private(default_file)
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": str(default_file)}
    scheme, _, rest = text(name).partition("://")
    if scheme.lower() not in DATABASES:
        raise BadSetting(name, "it must start with postgres://, mariadb://, mysql:// or sqlite://")
    backend, driver, extra = DATABASES[scheme.lower()]
    try:
        found = dj_database_url.parse(f"{backend.removesuffix('3')}://{rest}")
    except ValueError:
        problem = "it is not a valid URL. Percent-encode any of / ? # @ in the password."
        raise BadSetting(name, problem) from None
    if found["NAME"] in ("", ":memory:"):
        raise BadSetting(name, "it must end with the name of a database.")
    if not find_spec(driver):
        raise BadSetting(name, f"{driver} is missing. Install this package with [{extra}].")
    if backend == "sqlite3":
        _keep_private(Path(found["NAME"]))
    return {**found, "OPTIONS": _options(name, backend, found.get("OPTIONS") or {})}


def _keep_private(database: Path) -> None:
    """Make the SQLite files private, or any user of the machine could read the secret seeds."""
    with suppress(OSError):  # opening the database will name the cause
        if not database.exists():
            database.touch(mode=0o600)
        for file in (database, Path(f"{database}-wal"), Path(f"{database}-shm")):
            mode = file.stat().st_mode
            # A group that may write was let in on purpose.
            strangers = stat.S_IRWXO if mode & stat.S_IWGRP else stat.S_IRWXO | stat.S_IRWXG
            if mode & strangers and stat.S_ISREG(mode):
                file.chmod(mode & ~strangers)


def _options(name: str, backend: str, given: dict[str, Any]) -> dict[str, Any]:
    """Check the URL's parameters. Only PostgreSQL's driver explains an unknown one by itself."""
    if backend == "mysql" and "sslmode" in given:
        if (mode := str(given.pop("sslmode"))) not in MARIADB_SSL_MODES:
            raise BadSetting(name, f"sslmode must be one of {', '.join(MARIADB_SSL_MODES)}.")
        given["ssl_mode"] = MARIADB_SSL_MODES[mode]
    for option in given:
        if backend in KNOWN_OPTIONS and option not in KNOWN_OPTIONS[backend].split():
            raise BadSetting(name, f"this database has no parameter {option!r}.")
    return given
