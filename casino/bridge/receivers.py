"""Signal receivers: unlink a deleted player, log a loss, and mail about a duel."""

from django.dispatch import receiver
from django.utils import timezone

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.accounts.signals import player_forgotten
from casino.bridge import mail
from casino.bridge.models import Identity, new_token
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import Purse
from wuerfelkrieg.signals import duel_moved, match_closed


@receiver(player_forgotten)
def forget(player: Player, **signal: object) -> None:
    """Unlink a deleted player from their account. If the account comes back, it starts anew."""
    Identity.objects.filter(player=player).update(
        acctid=None, token=new_token(), dragon_kills=0, replaced_at=timezone.now()
    )


@receiver(match_closed)
def note_loss(match: Match, purse: Purse, **signal: object) -> None:
    if purse.player.is_linked and match.state in (Match.State.LOST, Match.State.FORFEITED):
        ledger.book(purse.player, Entry.Kind.LOSS, 0, reference=match.reference)


@receiver(duel_moved)
def tell_of_duel(duel: Duel, **signal: object) -> None:
    if duel.circle and duel.challenger:
        mail.write(duel)
        if duel.state == Duel.State.PLAYED and not duel.challenger_won:
            ledger.book(duel.challenger, Entry.Kind.LOSS, 0, reference=duel.reference)
