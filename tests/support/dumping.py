"""For the scripts that wrote a release's data. They ran with that release's code."""

import gzip
import json
import re
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command, get_commands
from django.db import connection


def keep_sessions():
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))


def store(folder, outside):
    """The database, and what browsers, LoGD and downloads hold."""
    outside = {"secret_key": settings.SECRET_KEY, **outside}
    (folder / f"{connection.vendor}.json").write_text(json.dumps(outside, indent=2) + "\n")
    (folder / f"{connection.vendor}.gz").write_bytes(gzip.compress(_dump()))


def _dump():
    if connection.vendor == "sqlite" and "backup" not in get_commands():
        return Path(connection.settings_dict["NAME"]).read_bytes()
    if connection.vendor == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            call_command("backup", Path(folder, "backup"))
            return Path(folder, "backup").read_bytes()
    port = connection.settings_dict["PORT"]
    command = {
        "postgresql": f"pg_dump -h 127.0.0.1 -p {port} -U casino --no-owner --inserts casino",
        "mysql": f"mariadb-dump --no-defaults -h 127.0.0.1 -P {port} -u root casino",
    }[connection.vendor]
    # Without the lines that only the database's own client understands.
    return re.sub(rb"(?m)^(\\|/\*M!999999).*\n", b"", subprocess.check_output(command.split()))
