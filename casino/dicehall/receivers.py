"""Signal receivers that join the site and the game."""

from django.dispatch import receiver

from casino.accounts.models import Player
from casino.accounts.signals import player_forgotten, player_leaving, stakes_counted
from casino.dicehall.models import placement_of
from casino.dicehall.purses import LedgerPurse
from casino.places.models import BigWin
from wuerfelkrieg import upkeep
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.signals import match_closed, owner_asked
from wuerfelkrieg.ui.rendering import TITLE


@receiver(match_closed)
def spread_news(match: Match, purse: LedgerPurse, **signal: object) -> None:
    """Record a big win for the places' news. A linked player's is news on their own server."""
    has_won_here = match.state == Match.State.WON and not (match.duel_id or purse.player.is_linked)
    if has_won_here and match.current_table.is_big_win(match.winnings):
        BigWin.objects.create(player=purse.player, game=TITLE, winnings=match.winnings)


@receiver(owner_asked)
def server_name(table: Table, **signal: object) -> str:
    return str(placement_of(table).server or "")


@receiver(stakes_counted)
def has_gold_at_stake(player: Player, **signal: object) -> bool:
    return upkeep.has_gold_at_stake(player)


@receiver(player_leaving)
def end_duels(player: Player, **signal: object) -> None:
    upkeep.end_duels(player)


@receiver(player_forgotten)
def forget(player: Player, **signal: object) -> None:
    upkeep.forget(LedgerPurse(player))
