from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.http.request import split_domain_port, validate_host
from django.utils import translation

from casino.bridge import linking, upload
from casino.bridge.models import Server
from casino.dicehall.models import leads_nowhere_in_logd, placement_of, tables_of
from wuerfelkrieg.models import Table

OPTIONS = {"name": "NAME", "service_url": "--url", "return_to": "--return-to", "slug": "--table"}


class Command(BaseCommand):
    help = (
        "Register a live LoGD server with a table, and write the wuerfelkrieg.php to upload. "
        "Run again with the same NAME, it changes that server and keeps its key."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="what to call the server here")
        parser.add_argument(
            "--url",
            required=True,
            metavar="SERVICE_URL",
            help="this service as the LoGD server reaches it, such as http://127.0.0.1:8000",
        )
        parser.add_argument(
            "--return-to",
            default="",
            metavar="PAGE",
            help="the LoGD page that the table stands in (default: casino.php for a new table)",
        )
        parser.add_argument(
            "--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)"
        )
        parser.add_argument(
            "--table", default="", metavar="SHORT_NAME", help="add or change a further table"
        )
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), help="of the game's pages (default: de)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["out"].expanduser() / upload.FILE_NAME
        try:
            # A server whose page could not be written is not registered either.
            with translation.override("en"), transaction.atomic():
                server = linking.link(
                    options["name"],
                    options["url"],
                    options["return_to"],
                    options["table"],
                    options["language"],
                )
                _write(path, upload.source(server))
        except ValidationError as error:
            raise CommandError(_in_english(error)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(_steps(server, path))
        for table in tables_of(server):
            if leads_nowhere_in_logd(table.return_to):
                self.stderr.write(f"The way back {table.return_to} is no page such as inn.php.")
        host, _port = split_domain_port(urlsplit(server.service_url).netloc)
        if not validate_host(host, settings.ALLOWED_HOSTS):
            self.stderr.write(f"The service answers at {host} only if CASINO_PUBLIC_URL names it.")


def _write(path: Path, source: bytes) -> None:
    if path.exists() and b"WUERFELKRIEG_KEY" not in path.read_bytes():
        raise CommandError(f"{path} is another page, perhaps the original. Move it away first.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source)


def _in_english(error: ValidationError) -> str:
    with translation.override("en"):
        by_field = error.message_dict.items()
    return " ".join(f"{OPTIONS.get(field, field)}: {' '.join(says)}" for field, says in by_field)


def _steps(server: Server, path: Path) -> str:
    navs = "\n".join(f"   In {page}:\n\n   {line}\n" for page, line in upload.nav_lines(server))
    constants = "\n   ".join(upload.dbconnect_lines(server))
    terms = "\n".join(map(_terms, tables_of(server)))
    return f"""\
{server} is linked. On the LoGD server:

1. In dbconnect.php, add these lines straight after <?php. The key is a secret: put it in no
   other file. Fill in your admins' account ids, such as '1, 7', and fit the limits to your server.

   {constants}

2. Add the nav to the page that the table stands in.
{navs}
3. Upload {path} into LoGD's main folder, beside common.php.

On 1.x and NB-Core you can skip steps 2 and 3: upload the file into the folder modules instead,
and install and activate it in the module manager.

{terms}
The admins change these terms and the texts inside LoGD, with the table's nav for it."""


def _terms(table: Table) -> str:
    placement = placement_of(table)
    day = "game day" if placement.counts_game_days else "real day"
    limit = f"{table.daily_limit} a {day}" if table.daily_limit else "no limit"
    cap = (
        f"at most {placement.gold_a_level} gold a level" if placement.gold_a_level else "any level"
    )
    big_win = table.news_threshold
    news = "none" if big_win is None else f"a win of {big_win} gold or more, once a player and day"
    return f"""\
The table {table.slug}:
   stakes   {table.stakes} gold; {cap}
   payout   {table.payout_percent}% of the stake for a win; 200% is even
   matches  {limit}
   news     {news}
"""
