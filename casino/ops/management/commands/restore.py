import sqlite3
from argparse import ArgumentParser
from io import StringIO
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.ops import backups
from wuerfelkrieg.refusal import Refusal


class Command(BaseCommand):
    help = (
        "Replace the SQLite database with a backup, refund the matches that were open in it and"
        " replace its seeds. The server may keep running."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        report = StringIO()
        try:
            replaced = backups.restore(file, report)
        except Refusal as refusal:
            raise CommandError(f"{refusal} Nothing was restored.") from refusal
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise CommandError(f"Cannot restore {file}: {cause}.") from error
        self.stdout.write(f"Restored {file}. {report.getvalue()}")
        if replaced:
            self.stdout.write(f"The database as it was before is kept in {replaced}")
