from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from casino.accounts import audit as purses
from casino.accounts.models import Entry, Player
from casino.ops.backups import even_if_read_only
from casino.ops.signals import audited
from wuerfelkrieg.db.snapshot import snapshot


class Command(BaseCommand):
    help = "Check every purse against its entries, and every match against its stake and payout."

    def handle(self, *args: Any, **options: Any) -> None:
        mismatches = 0
        notes: list[str] = []
        with even_if_read_only(), snapshot():
            of_games = (findings or () for _receiver, findings in audited.send(None, notes=notes))
            for finding in chain(purses.findings(), *of_games):
                self.stdout.write(finding)
                mismatches += 1
            for note in notes:
                self.stdout.write(note)
            counted = f"players: {Player.objects.count()}, ledger entries: {Entry.objects.count()}"
        if mismatches:
            raise CommandError(f"The books do not add up (mismatches: {mismatches}).")
        self.stdout.write(f"The books add up ({counted}).")
