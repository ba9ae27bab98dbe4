"""Passes what a replaced player has left behind to the same account's new player."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.bridge.models import Identity
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import play, upkeep
from wuerfelkrieg.models import Match
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


def settle(identity: Identity, *, had_arrived: bool, made_by: Player) -> int:
    """Ends the open match and the duels, and returns the gold passed on: none, a second time."""
    old, new = LedgerPurse(identity.player), LedgerPurse(_successor(identity).player)
    upkeep.end_duels(old.player)
    with locked(old, new):
        identity.refresh_from_db(fields=["confirmed"])
        if match := Match.objects.open_for(old.player):
            play.void(old, match)
        later = old.player.entries.filter(number__gt=identity.confirmed)
        if had_arrived:  # but nothing can have since the cursor was lost
            later = later.filter(made_at__gt=identity.replaced_at)
        if due := later.aggregate(gold=Sum("amount", default=0))["gold"]:
            for purse, amount in (old, -due), (new, due):
                kind, reason = Entry.Kind.CORRECTION, _("lost cursor")
                ledger.book(purse.player, kind, amount, reason=reason, made_by=made_by)
        Identity.objects.sql_update(identity, confirmed=old.player.last_entry)
    return int(due)


def _successor(identity: Identity) -> Identity:
    if not identity.replaced_at:
        raise Refusal(_("This player has not been replaced, so there is nothing to settle."))
    current = Identity.objects.filter(server=identity.server, replaced_at=None)
    successor = current.filter(acctid=identity.acctid).first()
    if not successor or successor.login_key != identity.login_key:
        raise Refusal(_("The account has no new player with the same login. Nothing was moved."))
    return successor
