from casino.accounts.models.entry import Entry
from casino.accounts.models.house_rules import HouseRules
from casino.accounts.models.imported_account import ImportedAccount
from casino.accounts.models.player import Player

__all__ = ["Entry", "HouseRules", "ImportedAccount", "Player"]
