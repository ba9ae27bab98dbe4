"""Reads the settings that come from outside."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def data_dir(checkout: Path | None) -> Path:
    if named := os.environ.get("CASINO_DATA_DIR"):
        folder = Path(named).expanduser().resolve()
    elif checkout:
        folder = checkout / "data"
    else:
        shared = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
        folder = Path(shared) / "wuerfelkrieg"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    if named := os.environ.get("CASINO_SECRET_KEY"):
        return named
    kept = folder / "secret_key"
    if not kept.exists():
        # Linking a finished file lets two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, kept)
    return kept.read_text().strip()
