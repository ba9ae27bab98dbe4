from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.accounts import audit as purses
from casino.accounts.models import Entry, Player
from casino.bridge import audit as linked
from casino.dicehall import audit as bets
from casino.ops.backups import even_if_read_only
from wuerfelkrieg.db.snapshot import snapshot
from wuerfelkrieg.records import recount


class Command(BaseCommand):
    help = "Check every purse against its entries, and every match against its stake and payout."

    def handle(self, *args: Any, **options: Any) -> None:
        mismatches = 0
        with even_if_read_only(), snapshot():
            for books in purses, linked, bets, recount:
                for finding in books.findings():
                    self.stdout.write(finding)
                    mismatches += 1
            for note in linked.notes():
                self.stdout.write(note)
            counted = f"players: {Player.objects.count()}, ledger entries: {Entry.objects.count()}"
        if mismatches:
            raise CommandError(f"The books do not add up (mismatches: {mismatches}).")
        self.stdout.write(f"The books add up ({counted}).")
