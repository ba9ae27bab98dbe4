from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino import discovery
from casino.accounts.models import Entry, Player
from casino.snapshot import snapshot


class Command(BaseCommand):
    help = "Check every purse against its entries, and every match against its stake and payout."

    def handle(self, *args: Any, **options: Any) -> None:
        mismatches = 0
        with snapshot():
            for findings in discovery.functions("audit", "findings"):
                for finding in findings():
                    self.stdout.write(finding)
                    mismatches += 1
            for notes in discovery.functions("audit", "notes"):
                for note in notes():
                    self.stdout.write(note)
            counted = f"players: {Player.objects.count()}, ledger entries: {Entry.objects.count()}"
        if mismatches:
            raise CommandError(f"The books do not add up (mismatches: {mismatches}).")
        self.stdout.write(f"The books add up ({counted}).")
