import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

import idna

DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class PublicUrl:
    """Where visitors find the site, spelled as their browsers send it."""

    scheme: str
    host: str
    port: int
    path: str  # "" or "/casino"

    @classmethod
    def parse(cls, typed: str) -> Self:
        parts = urlsplit(typed)
        host = _in_ascii(parts.hostname or "").rstrip(".")
        path = parts.path.rstrip("/")
        if not (
            parts.scheme in DEFAULT_PORTS
            and re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*|[0-9a-f]*:[0-9a-f:]+", host)
            and re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII)
            and not (parts.username or parts.query or parts.fragment)
        ):
            raise ValueError("not the address of a site")
        port = parts.port or DEFAULT_PORTS[parts.scheme]
        return cls(parts.scheme, f"[{host}]" if ":" in host else host, port, path)

    @property
    def host_and_port(self) -> str:
        return self.host if self.port == DEFAULT_PORTS[self.scheme] else f"{self.host}:{self.port}"

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host_and_port}"

    def __str__(self) -> str:
        return f"{self.origin}{self.path}/"


def _in_ascii(host: str) -> str:
    # Python's own codec turns ß into ss, which browsers no longer do.
    return host if host.isascii() else idna.encode(host, uts46=True).decode()
