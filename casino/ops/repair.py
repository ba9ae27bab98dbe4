from django.core.management import call_command
from django.db import transaction

from casino.ops.signals import restored


def repair_after_restore() -> None:
    """Make a database that went back in time fit to play on."""
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic():
        restored.send(None)
