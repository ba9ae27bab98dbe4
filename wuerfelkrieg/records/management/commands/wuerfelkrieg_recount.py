from typing import Any

from django.core.management.base import BaseCommand

from wuerfelkrieg.records import recount


class Command(BaseCommand):
    help = (
        "Work out the rankings' and the report's totals afresh from the matches. "
        "Run it if you add the records to a game that has been played. Stop the site first."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        recount.rewrite()
        self.stdout.write("The totals are recounted.")
