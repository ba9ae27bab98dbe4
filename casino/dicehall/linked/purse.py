from django.utils.translation import gettext as _

from casino.bridge.account import Account
from casino.bridge.cursors import MAX_GOLD
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.refusal import Refusal


class LinkedPurse(LedgerPurse):
    """Gold that lies on a LoGD server, as one call reports it. Moves go through the ledger."""

    def __init__(self, account: Account) -> None:
        super().__init__(account.player)
        self.account = account

    @property
    def gold(self) -> int:
        return self.account.gold

    def check_win(self, winnings: int) -> None:
        if self.gold + winnings > MAX_GOLD:
            raise Refusal(
                _("Your purse could not hold the win: more than %(most)s gold do not fit in.")
                % {"most": grouped(MAX_GOLD)}
            )

    def has_arrived(self, receipt: int | None) -> bool:
        return self.account.position >= (receipt or 0)
