import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from casino.ops import backups
from wuerfelkrieg.refusal import Refusal


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            backups.back_up(file)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise CommandError(f"Cannot back up to {file}: {cause}.") from error
        self.stdout.write(f"Backed up to {file}")
