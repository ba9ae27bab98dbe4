"""Reads the settings that come from outside. A bad value raises BadSetting, which names it."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from casino.config.public_url import PublicUrl

SHORTEST_SECRET_KEY = 50
# By URL scheme: Django's backend, its driver, and the extra that installs the driver.
DATABASES = {
    "sqlite": ("sqlite3", "sqlite3", ""),
    "postgres": ("postgresql", "psycopg", "postgresql"),
    "postgresql": ("postgresql", "psycopg", "postgresql"),
    "mysql": ("mysql", "MySQLdb", "mariadb"),
    "mariadb": ("mysql", "MySQLdb", "mariadb"),
}


class BadSetting(ImproperlyConfigured):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"Bad setting {name}: {problem}")


def text(name: str) -> str:
    """An empty variable counts as unset."""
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
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise BadSetting(name, f"cannot use {folder} as a folder: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise BadSetting(name, f"this user may not write to {folder}.")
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
        with tempfile.NamedTemporaryFile("w", dir=kept.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, kept)
    return kept.read_text(errors="replace").strip()


def database(name: str, default_file: Path) -> dict[str, Any]:
    """No message repeats the URL, which may hold a password."""
    if not text(name):
        if not default_file.exists():
            # SQLite would let every user of the machine read the seeds.
            default_file.touch(mode=0o600)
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
    return dict(found)
