import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from casino.accounts.importing.plan import make_plan
from casino.accounts.importing.storing import carry_out
from casino.accounts.importing.summary import summary
from casino.accounts.models import ImportedAccount
from casino.logd.dumps import DumpError, Progress, codec_named, read_accounts
from casino.logd.passwords import Edition


class Command(BaseCommand):
    help = "Bring the players of a LoGD server over from its SQL dump, with passwords and gold."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("dump", type=Path, help="the SQL file: plain, gzip or zip")
        parser.add_argument(
            "--edition",
            required=True,
            choices=[edition.value for edition in Edition],
            help="the LoGD edition that the server ran; it decides how passwords are checked",
        )
        parser.add_argument("--table", help="the accounts table, as TABLE or DATABASE.TABLE")
        parser.add_argument(
            "--charset", help="read all names in this charset, such as cp1250, whatever is declared"
        )
        parser.add_argument("--dry-run", action="store_true", help="report, but write nothing")

    def handle(
        self, *, dump: Path, edition: str, table: str | None, dry_run: bool, **options: Any
    ) -> None:
        self.quiet = options["verbosity"] == 0 or not self.stderr.isatty()
        codec = _codec(options["charset"]) if options["charset"] else None
        try:
            if ImportedAccount._meta.db_table not in connection.introspection.table_names():
                raise CommandError("The database is not set up yet. Run the migrate command first.")
            with self._progress_bar("Reading the dump ") as progress:
                accounts = read_accounts(
                    dump, table, progress, codec=codec, edition=Edition(edition)
                )
            plan = make_plan(accounts, Edition(edition))
            if not dry_run and (plan.newcomers or plan.mends):
                with self._progress_bar("Hashing passwords") as progress:
                    plan = carry_out(plan, progress)
        except DumpError as error:
            raise CommandError(f"{dump}: {error}. Nothing was imported.") from error
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}. Nothing was imported.") from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted. It is safe to run the import again.") from None
        for line in summary(plan, dry_run=dry_run):
            self.stdout.write(line)

    @contextmanager
    def _progress_bar(self, label: str) -> Iterator[Progress]:
        """Yield a callback that draws a progress bar, if one is wanted."""
        with click.progressbar(length=100, label=label, file=sys.stderr, hidden=self.quiet) as bar:
            yield lambda done, total: bar.update(100 * done // total - bar.pos)


def _codec(charset: str) -> str:
    try:
        return codec_named(charset)
    except (LookupError, ValueError):
        raise CommandError(
            f"A dump cannot be read as {charset!r}. Name a charset such as cp1250, latin1, koi8r "
            "or utf8. A UTF-16 file needs no --charset."
        ) from None
