from typing import Any

from django.core.management import BaseCommand, call_command
from django.db import transaction

from casino.bridge import epochs, keys


class Command(BaseCommand):
    help = (
        "Run this before the server starts on a database that was loaded from a dump or a"
        " snapshot. It migrates, refunds open matches, replaces seeds that players may have seen,"
        " and starts linked servers' cursors anew. `restore` does all this by itself."
    )

    # `restore` passes the SQLite file that it is about to replace.
    stealth_options = ("replaced",)

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        with transaction.atomic():
            epochs.begin_epoch()
            with_old_keys = keys.carry_over(options.get("replaced"))
        self.stdout.write("Open matches are refunded, and seeds replaced.")
        if with_old_keys:
            self.stdout.write(
                "These linked servers have the key that the backup holds, which may have been"
                " revoked since. In the admin, give each a new key, and check whether it should be"
                f" switched on: {', '.join(map(str, with_old_keys))}"
            )
