"""How a game meets a player's gold, whether it lies here or on a LoGD server."""

from dataclasses import dataclass
from typing import Protocol

from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Player
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.refusal import Refusal


class Purse(Protocol):
    @property
    def player(self) -> Player: ...

    @property
    def server_id(self) -> int | None:
        """The linked server whose tables this purse plays at; None for this site's."""

    @property
    def gold(self) -> int:
        """What the player can spend once every entry up to `player.last_entry` has arrived."""

    def check_stake(self, stake: int, payout: int) -> None:
        """Raise Refusal unless the stake can be taken and its win paid. Runs under the lock."""

    def has_paid(self, entry_number: int) -> bool:
        """Whether that ledger entry has really reached the purse."""


@dataclass(frozen=True)
class LocalPurse:
    player: Player
    server_id = None

    @property
    def gold(self) -> int:
        return ledger.total_of(self.player)

    def check_stake(self, stake: int, payout: int) -> None:
        check_affordable(self, stake)

    def has_paid(self, entry_number: int) -> bool:
        return True


def check_affordable(purse: Purse, stake: int) -> None:
    if purse.gold < stake:
        raise Refusal(
            _("You cannot stake %(stake)s gold: your purse holds only %(gold)s.")
            % {"stake": grouped(stake), "gold": grouped(purse.gold)}
        )
