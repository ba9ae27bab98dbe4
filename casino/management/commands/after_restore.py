from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import transaction

from casino.bridge import epochs


class Command(BaseCommand):
    help = (
        "Run this before the server starts on a database that was loaded from a dump or a"
        " snapshot. It migrates, refunds open matches, replaces seeds that players may have seen,"
        " and starts linked servers' cursors anew. `restore` does all this by itself."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            epochs.begin_anew()
        self.stdout.write("Open matches are refunded, and seeds replaced. The server may start.")
