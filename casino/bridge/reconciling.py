"""Brings the ledger in line with what has happened to an account since its last click."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge import epochs, identities
from casino.bridge.calls import Call
from casino.bridge.cursors import Cursor
from casino.bridge.models import Identity
from casino.bridge.purse import Due, LinkedPurse
from wuerfelkrieg import duels, play, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.models.duel import REFERENCE_PREFIX as DUEL
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


class Arrival(NamedTuple):
    """The result of `reconcile`: the purse and what was due, before the click is carried out."""

    purse: LinkedPurse
    owed: Due
    # The match that a dragon kill or a debt has just ended.
    closed: Match | None
    # The last entry that an earlier call had confirmed. An older row asks for some again.
    confirmed_before: int


def reconcile(call: Call) -> Arrival:
    """Find the player, end what a dragon kill or a debt has ended, and note the cursor."""
    known = identities.recognise(call)
    identity = known or identities.start(call)
    cursor = Cursor(identity.token, call.server.epoch, 0)
    if known and call.cursor:
        cursor = epochs.current_cursor(known, call.cursor, call.server.epoch)
    identities.keep_current(identity, call)

    purse, closed = LinkedPurse(call, identity, cursor), None
    # The count never goes down here, or the newer row after an older one would be a second kill.
    if call.dragon_kills > identity.dragon_kills:
        closed = _close_match(purse, is_new_life=True)
        _forfeit_challenges(purse)
        Identity.objects.sql_update(identity, dragon_kills=call.dragon_kills)
    elif purse.due.remainder < 0:
        closed = _close_match(purse, is_new_life=False)
        _call_off_unpaid_challenges(purse)

    arrival = Arrival(purse, purse.due, closed, identity.confirmed)
    if (identity.confirmed, identity.remainder) != (cursor.number, cursor.remainder):
        note_cursor(purse, in_transit=0)
    return arrival


def note_cursor(purse: LinkedPurse, in_transit: int) -> None:
    """Store the call's cursor and its reply's gold, by which a lost cursor can be settled."""
    cursor = purse.cursor
    Identity.objects.sql_update(
        purse.identity, confirmed=cursor.number, remainder=cursor.remainder, in_transit=in_transit
    )


def _close_match(purse: LinkedPurse, is_new_life: bool) -> Match | None:
    """Call off an open match that was never paid for, and forfeit any other after a dragon kill."""
    while match := Match.objects.open_for(purse.player):
        has_begun = bool(match.throws) or purse.has_arrived(match.stake_entry)
        if has_begun and not is_new_life:
            return None
        # If a click in a second browser moves the match on first, look at it again.
        with suppress(Refusal):
            (play.forfeit if has_begun else play.void)(purse, match)
            return match
    return None


def _call_off_unpaid_challenges(purse: LinkedPurse) -> None:
    """Call off challenges whose stake never left the purse, so that it does not become a debt."""
    unconfirmed = duels.with_players().filter(challenger=purse.player, state=Duel.State.UNCONFIRMED)
    unpaid = [duel.pk for duel in unconfirmed if not purse.has_arrived(duel.stake_entry)]
    upkeep.wind_up(unconfirmed.filter(pk__in=unpaid))
    purse.refresh()


def _forfeit_challenges(purse: LinkedPurse) -> None:
    """End the player's own challenges, and take back what they have brought since the cursor."""
    player = purse.player
    upkeep.wind_up(duels.with_players().filter(challenger=player))
    with locked(purse):
        unseen = player.entries.filter(number__gt=purse.cursor.number, reference__startswith=DUEL)
        by_duel = unseen.values_list("reference").annotate(gold=Sum("amount"))
        by_duel = by_duel.alias(forfeits=Count("pk", filter=Q(kind=Entry.Kind.FORFEIT)))
        for reference, gold in by_duel.filter(gold__gt=0, forfeits=0):
            ledger.book(player, Entry.Kind.FORFEIT, -gold, reference=reference)
            # The duel's news would say that the gold is theirs.
            duels.mark_told(player, [reference.removeprefix(DUEL)])
