"""The entry point of `manage.py` and of the installed `wuerfelkrieg` command."""

import io
import os
import sqlite3
import sys
from importlib import import_module

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from casino.config.database import in_one_line, is_a_missing_table
from casino.config.environment import BadSetting
from wuerfelkrieg import __version__
from wuerfelkrieg.db.resumable import is_already_done

DUPLICATE_ROW = 1062  # MariaDB's code, when a data step runs a second time
HALF_MIGRATED = (
    "An earlier start was stopped inside a migration, and MariaDB has kept half of it: {error}."
    " Drop the database, create it empty, load the dump that you made before the upgrade (a new"
    " install needs none), and start again."
)


def main() -> None:
    _let_any_name_be_printed()
    if sys.argv[1:] == ["--version"]:
        print(__version__)
        return
    if sys.argv[1:2] == ["test"]:
        sys.exit("The tests are written for pytest. In a checkout, run: pytest")
    try:
        # Load the settings now. Django would report a bad one only when a command needs it.
        import_module(os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings"))
        execute_from_command_line(sys.argv)
    except BadSetting as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        if "--traceback" in sys.argv:
            raise
        is_migrating = sys.argv[1] in ("serve", "migrate")
        if is_migrating and (is_already_done(error) or error.args[:1] == (DUPLICATE_ROW,)):
            sys.exit(HALF_MIGRATED.format(error=in_one_line(error)))
        if not is_migrating and is_a_missing_table(error):
            sys.exit(f"The database is not set up: {in_one_line(error)}. Run migrate first.")
        setting = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "CASINO_DATA_DIR"
        sys.exit(f"Cannot use the database in {setting}: {in_one_line(error)}")


def _let_any_name_be_printed() -> None:
    """Write UTF-8 to pipes. Windows' old code page would crash on a name such as Příbram."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
