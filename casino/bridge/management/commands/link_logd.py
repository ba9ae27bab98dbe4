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
            help="the LoGD page that the table stands in (default: village.php for a new table)",
        )
        parser.add_argument(
            "--out", type=Path, default=Path(), metavar="DIR", help="where to write (default: here)"
        )
        parser.add_argument(
            "--table", default="", metavar="SHORT_NAME", help="add or change a further table"
        )
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), help="of pages and steps (default: de)"
        )

    @translation.override("en")
    def handle(self, *args: Any, **options: Any) -> None:
        path = options["out"].expanduser() / upload.FILE_NAME
        try:
            # A server whose page could not be written is not registered either.
            with transaction.atomic():
                server = linking.link(
                    options["name"],
                    options["url"],
                    options["return_to"],
                    options["table"],
                    options["language"],
                )
                _write(path, upload.source(server))
        except ValidationError as error:
            by_field = error.message_dict.items()
            causes = (f"{OPTIONS.get(field, field)}: {' '.join(says)}" for field, says in by_field)
            raise CommandError(" ".join(causes)) from None
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"{server} is linked. Send its admin {path} and these steps.\n\n")
        self.stdout.write(upload.steps(server))
        host, _port = split_domain_port(urlsplit(server.service_url).netloc)
        if not validate_host(host, settings.ALLOWED_HOSTS):
            self.stderr.write(f"The service answers at {host} only if CASINO_PUBLIC_URL names it.")


def _write(path: Path, source: bytes) -> None:
    if path.exists() and b"WUERFELKRIEG_KEY" not in path.read_bytes():
        raise CommandError(f"{path} is another page, perhaps the original. Move it away first.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source)
