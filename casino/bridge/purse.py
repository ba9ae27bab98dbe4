import math
from datetime import datetime
from functools import cache

from django.utils import timezone
from django.utils.translation import gettext as _

from casino.bridge.account import Account
from casino.bridge.cursors import MAX_GOLD
from casino.dicehall.models import Placement
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal


class LinkedPurse(LedgerPurse):
    """Gold that lies on a LoGD server, as one call reports it. Moves go through the ledger."""

    def __init__(self, account: Account) -> None:
        super().__init__(account.player)
        self.account = account
        self.placement = cache(lambda pk: Placement.objects.sql_select(pk=pk) or Placement(pk=pk))

    @property
    def gold(self) -> int:
        return self.account.gold

    def check_win(self, winnings: int) -> None:
        if self.gold + winnings > MAX_GOLD:
            raise Refusal(
                _("Your purse could not hold the win: more than %(most)s gold do not fit in.")
                % {"most": grouped(MAX_GOLD)}
            )

    def why_out_of_reach(self, table: Table, stake: int) -> str:
        level, cap = self.account.call.level, self.placement(table.pk).gold_a_level
        if level is None or not cap or stake <= level * cap:
            return ""
        return _("Only from level %(level)d.") % {"level": math.ceil(stake / cap)}

    def day_began(self, table: Table) -> datetime:
        age = self.account.call.game_day_age
        if age is None or not self.placement(table.pk).counts_game_days:
            return super().day_began(table)
        return timezone.now() - age

    def has_arrived(self, receipt: int | None) -> bool:
        return self.account.position >= (receipt or 0)
