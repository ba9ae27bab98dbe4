"""A duel holds gold while its player is away, and must not carry it past a reset."""

from collections import Counter
from contextlib import suppress

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge.purse import LinkedPurse
from wuerfelkrieg import duels, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.models import duel as duel_model
from wuerfelkrieg.models import match as match_model
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


def forfeit(purse: LinkedPurse) -> None:
    """End the player's duels, and take what these have paid or given back since the last click."""
    upkeep.wind_up(duels.with_players().filter(challenger=purse.player))
    with locked(purse):
        hush_refunds(purse, up_to=purse.player.last_entry)
        undelivered: Counter[str] = Counter()
        for entry in purse.account.pending():
            undelivered[entry.reference] += entry.amount
        for reference, gold in undelivered.items():
            if gold > 0 and _is_duel(reference):
                ledger.book(purse.player, Entry.Kind.FORFEIT, -gold, reference=reference)


def hush_refunds(purse: LinkedPurse, up_to: int) -> None:
    """Keep the duels' news from saying that gold came back which will not reach the purse."""
    untold = Duel.objects.filter(challenger=purse.player, is_untold=True, closing_entry__lte=up_to)
    untold.exclude(state=Duel.State.PLAYED).update(is_untold=False)


def drop_uncovered(purse: LinkedPurse, covered_up_to: int) -> None:
    """A stake that the purse never gave, and no longer holds, need not become a debt."""
    unconfirmed = duels.with_players().filter(challenger=purse.player, state=Duel.State.UNCONFIRMED)
    for duel in unconfirmed.filter(stake_entry__gt=covered_up_to):
        with suppress(Refusal):
            duels.give_back(duel, Duel.State.VOID)
    purse.refresh()


def _is_duel(reference: str) -> bool:
    if reference.startswith(match_model.REFERENCE_PREFIX):
        number = int(reference.removeprefix(match_model.REFERENCE_PREFIX))
        return Match.objects.filter(pk=number, duel__isnull=False).exists()
    return reference.startswith(duel_model.REFERENCE_PREFIX)
