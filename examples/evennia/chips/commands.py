import re
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.urls import reverse

from chips.models import Chips
from evennia import Command


def exchange(character: Any, bought: int) -> bool:
    """Turn gold into chips or, if negative, back. Returns False if there is too little.

    Call it only from game code. That runs in one thread, so nothing changes the gold meanwhile.
    """
    gold = character.db.gold or 0
    if bought > 0 and bought > gold:
        return False
    # Both rows exist before the transaction, so a rollback cannot leave a cached one behind.
    character.db.gold = gold
    Chips.objects.get_or_create(account=character.account)
    enough = Chips.objects.filter(account=character.account, amount__gte=-bought)
    try:
        with transaction.atomic():
            if not enough.update(amount=F("amount") + bought):
                return False
            character.db.gold = gold - bought
    except Exception:
        character.db.gold = gold  # a rollback does not reach Evennia's cache
        raise
    return True


def game_address() -> str:
    """Return the address of the game's page. CHIPS_SITE names a site behind a proxy."""
    direct = f"http://{settings.SERVER_HOSTNAME}:{settings.WEBSERVER_PORTS[0][0]}"
    return getattr(settings, "CHIPS_SITE", direct).rstrip("/") + reverse("wuerfelkrieg")


class CmdChips(Command):
    """
    Change gold into chips for Würfelkrieg, and back.

    Usage:
      chips
      chips buy <amount>
      chips cash <amount>
    """

    key = "chips"

    def func(self) -> None:
        character, words = self.caller, self.args.strip().lower()
        if order := re.fullmatch(r"(buy|cash) +([0-9]{1,12})", words):
            is_buying, amount = order[1] == "buy", int(order[2])
            if not exchange(character, amount if is_buying else -amount):
                self.msg(f"You have too {'little gold' if is_buying else 'few chips'} for that.")
        elif words:
            self.msg("Type |wchips buy 100|n or |wchips cash 100|n.")
        chips = Chips.objects.filter(account=character.account).first()
        self.msg(f"You have {character.db.gold or 0} gold and {chips or '0 chips'}.")
        self.msg(f"Play at {game_address()}")
