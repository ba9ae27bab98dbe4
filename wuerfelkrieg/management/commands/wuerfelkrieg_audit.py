from typing import Any

from django.core.management.base import BaseCommand, CommandError

from wuerfelkrieg import audit
from wuerfelkrieg.db.snapshot import snapshot


class Command(BaseCommand):
    help = "Check each match against its seed, each duel against its match, and the totals."

    def handle(self, *args: Any, **options: Any) -> None:
        with snapshot():
            findings = list(audit.findings())
        if findings:
            self.stdout.write("\n".join(findings))
            raise CommandError(f"Mismatches: {len(findings)}. wuerfelkrieg_recount mends totals.")
        self.stdout.write("Matches, duels and totals add up.")
