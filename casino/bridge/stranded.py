"""Ends matches and duels whose gold can no longer move as it should."""

from contextlib import suppress

from django.db.models import Q, Sum

from casino.accounts import ledger
from casino.accounts.models import Entry
from casino.bridge import movements
from casino.bridge.purse import LinkedPurse
from wuerfelkrieg import duels, play, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import locked
from wuerfelkrieg.refusal import Refusal


def close_match(purse: LinkedPurse) -> Match | None:
    """A stake cannot wait out a new life. One never paid nor played for is simply dropped."""
    while match := Match.objects.open_for(purse.player):
        has_begun = bool(match.throws) or purse.has_arrived(match.stake_entry)
        is_covered = (match.stake_entry or 0) <= purse.due.number
        if not purse.was_reset and (has_begun or is_covered):
            return None
        # If a click in a second browser moves the match on first, look at it again.
        with suppress(Refusal):
            (play.forfeit if has_begun else play.void)(purse, match)
            return match
    return None


def drop_uncovered_challenges(purse: LinkedPurse) -> None:
    """A stake that the purse never gave, and no longer holds, need not become a debt."""
    unconfirmed = duels.with_players().filter(challenger=purse.player, state=Duel.State.UNCONFIRMED)
    upkeep.wind_up(unconfirmed.filter(stake_entry__gt=purse.due.number))
    purse.refresh()


def forfeit_duels(purse: LinkedPurse) -> None:
    """A duel must not carry gold past a reset. What a reply has once set out with stays won."""
    player = purse.player
    upkeep.wind_up(duels.with_players().filter(challenger=player))
    with locked(purse):
        purse.identity.refresh_from_db(fields=["sent"])
        unsent = Sum("amount", filter=Q(number__gt=purse.identity.sent))
        pending = player.entries.filter(number__gt=purse.position).values_list("reference")
        for reference, *sums in pending.annotate(a=Sum("amount"), b=unsent).filter(
            a__gt=0, b__gt=0
        ):
            if number := movements.duel_behind(reference):
                ledger.book(player, Entry.Kind.FORFEIT, -min(sums), reference=reference)
                # Its news would say that the gold is theirs.
                duels.mark_told(player, [number])


def hush_skipped_refunds(purse: LinkedPurse) -> None:
    """After a restore, the duels' news must not say that gold came back which the cursor skips."""
    untold = Duel.objects.filter(challenger=purse.player, is_untold=True)
    skipped = untold.filter(closing_entry__lte=purse.position).exclude(state=Duel.State.PLAYED)
    skipped.update(is_untold=False)
