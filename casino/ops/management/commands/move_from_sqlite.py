from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import click
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from casino.ops import moving
from wuerfelkrieg.refusal import Refusal


class Command(BaseCommand):
    help = (
        "Copy everything from SQLite into the empty PostgreSQL or MariaDB database of DATABASE_URL,"
        " and audit it. Stop the server first. The SQLite file keeps its data."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        usual = settings.DATA_DIR / "casino.sqlite3"
        parser.add_argument(
            "file", type=Path, nargs="?", default=usual, help="default: %(default)s"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with (
                moving.opened(file) as rows,
                click.progressbar(length=rows, label="Moving", show_pos=True) as bar,
            ):
                moving.copy(bar.update)
        except Refusal as refusal:
            raise CommandError(f"{refusal} Nothing was moved.") from refusal
        self.stdout.write(f"Moved {rows:,} rows. From now on, serve with this DATABASE_URL.")
        call_command("audit", stdout=self.stdout)
