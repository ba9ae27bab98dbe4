from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DataError

from wuerfelkrieg import upkeep
from wuerfelkrieg.refusal import Refusal


class Command(BaseCommand):
    help = (
        "Call off all open matches and challenges, give their stakes back, and replace the seeds. "
        "Run it after a restore and before an uninstall, with the site stopped."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            upkeep.repair_after_restore()
        except Refusal as refusal:
            raise CommandError(f"{refusal} Is the site stopped?") from refusal
        except DataError as error:
            raise CommandError(f"A purse cannot hold its refund: {error}") from error
        self.stdout.write("All open matches and challenges are refunded, and the seeds replaced.")
