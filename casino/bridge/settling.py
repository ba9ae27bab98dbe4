"""Passes what a replaced player has left behind to the same account's new player."""

from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.bridge.models import Identity, with_gold
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import play, upkeep
from wuerfelkrieg.models import Match
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


def settle(identity: Identity, *, had_arrived: bool, made_by: Player) -> int:
    """End the open match and duels, pass on what is due, and return it: 0 a second time."""
    old, new = LedgerPurse(identity.player), LedgerPurse(_successor(identity).player)
    upkeep.end_duels(old.player)
    if match := Match.objects.open_for(old.player):
        play.void(old, match)
    with locked(old, new):
        gold = with_gold(Identity.objects.all()).get(pk=identity.pk)
        if due := gold.unsent if had_arrived else gold.unconfirmed:
            for purse, amount in (old, -due), (new, due):
                kind, reason = Entry.Kind.CORRECTION, _("lost cursor")
                ledger.book(purse.player, kind, amount, reason=reason, made_by=made_by)
        Identity.objects.sql_update(
            identity, confirmed=old.player.last_entry, remainder=0, in_transit=0
        )
    return int(due)


def _successor(identity: Identity) -> Identity:
    if not identity.replaced_at:
        raise Refusal(_("This player has not been replaced, so there is nothing to settle."))
    current = Identity.objects.filter(server=identity.server, replaced_at=None)
    successor = current.filter(acctid=identity.acctid).first()
    if not successor or successor.login_key != identity.login_key:
        raise Refusal(_("The account has no new player with the same login. Nothing was moved."))
    return successor
