from django.core.management import call_command
from django.db import transaction

from casino import discovery


def repair_after_restore() -> None:
    """Make a database that went back in time fit to play on. `discovery` describes the hooks."""
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic():
        for phase in ("before_repair", "repair", "after_repair"):
            for hook in discovery.functions("restore", phase):
                hook()
