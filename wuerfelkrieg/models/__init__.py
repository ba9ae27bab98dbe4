from wuerfelkrieg.models.duel import Duel
from wuerfelkrieg.models.match import Match
from wuerfelkrieg.models.next_seed import NextSeed
from wuerfelkrieg.models.table import Table

__all__ = ["Duel", "Match", "NextSeed", "Table"]
