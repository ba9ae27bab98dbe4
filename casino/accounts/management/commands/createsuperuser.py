from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from casino.accounts.models import Player
from casino.accounts.players import give_start_gold


class Command(createsuperuser.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        for admin in Player.objects.filter(is_superuser=True, last_entry=0):
            give_start_gold(admin)
