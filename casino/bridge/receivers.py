"""What the bridge hears from the site and the game."""

from collections.abc import Iterator

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.accounts.signals import deletion_considered, has_gold_at_stake, player_forgotten
from casino.bridge import audit, epochs, mail, standing
from casino.bridge.models import Identity, new_token
from casino.ops.signals import audited, restored
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import Purse
from wuerfelkrieg.signals import duel_moved, match_closed


@receiver(deletion_considered)
def warnings(player: Player, **signal: object) -> Iterator[str]:
    identity = standing.with_gold(Identity.objects.filter(player=player)).first()
    if identity and identity.unconfirmed:
        yield _(
            "Account %(acctid)s on %(server)s has not confirmed %(gold)s gold. "
            "If that has not arrived yet, it never will."
        ) % {
            "acctid": identity.acctid,
            "server": identity.server,
            "gold": grouped(identity.unconfirmed),
        }
    if identity and has_gold_at_stake(player):
        yield _(
            "Account %(acctid)s on %(server)s has a stake on the table. "
            "Neither a win nor a refund can reach it afterwards."
        ) % {"acctid": identity.acctid, "server": identity.server}


@receiver(player_forgotten)
def forget(player: Player, **signal: object) -> None:
    """A deleted player is no account's any more. If the account comes back, it starts anew."""
    Identity.objects.filter(player=player).update(
        acctid=None, token=new_token(), dragon_kills=0, replaced_at=timezone.now()
    )


@receiver(audited)
def findings(notes: list[str], **signal: object) -> Iterator[str]:
    notes.extend(audit.notes())
    return audit.findings()


@receiver(restored)
def repair(**signal: object) -> None:
    epochs.begin_anew()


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
