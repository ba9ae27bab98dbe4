"""The entry point of `manage.py` and of the installed `wuerfelkrieg` command."""

import io
import os
import sqlite3
import sys
from importlib import import_module

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from casino.config.database import in_one_line
from casino.config.environment import BadSetting
from wuerfelkrieg import __version__


def main() -> None:
    _let_any_name_be_printed()
    if sys.argv[1:] == ["--version"]:
        print(__version__)
        return
    try:
        # Django would put off a bad setting until some command stumbles over it.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings"))
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        if "--traceback" in sys.argv:
            raise
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "CASINO_DATA_DIR"
        sys.exit(f"Cannot use the database in {setting}: {in_one_line(error)}")


def _let_any_name_be_printed() -> None:
    """Windows gives a pipe its old code page, in which a command would die of Příbram."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
