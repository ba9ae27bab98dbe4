from pathlib import Path

from django.db import connection

from casino.config.scratch import scratch_file

BYTES_OF_A_FEW_MOVES = 256 * 1024


def why_unwritable(folder: Path) -> str | None:
    """Try to write to the folder, and return the error's text, such as for a full disk."""
    try:
        with scratch_file(folder) as probe:
            probe.write_bytes(bytes(BYTES_OF_A_FEW_MOVES))
    except OSError as error:
        return error.strerror
    return None


def sqlite_file() -> Path | None:
    """Return the SQLite database's path, or None for PostgreSQL and MariaDB."""
    is_a_file = connection.vendor == "sqlite"
    return Path(connection.settings_dict["NAME"]).resolve() if is_a_file else None
