"""Checks a match against its seed, and a duel against its match."""

from collections.abc import Iterator

from wuerfelkrieg import dice
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.rules import Verdict
from wuerfelkrieg.signals import audited

WINNERS: dict[str, Verdict] = {Match.State.WON: Verdict.PLAYER, Match.State.LOST: Verdict.OPPONENT}
# The duel's state, and whether its challenger won.
DUEL_BY_MATCH: dict[str, tuple[str, bool]] = {
    Match.State.OPEN: (Duel.State.TAKEN, False),
    Match.State.WON: (Duel.State.PLAYED, False),
    Match.State.LOST: (Duel.State.PLAYED, True),
    Match.State.VOID: (Duel.State.VOID, False),
}


def findings() -> Iterator[str]:
    for match in Match.objects.select_related("player").iterator():
        is_forgotten = match.player and purse_of(match.player).is_forgotten
        for mismatch in mismatches(match, has_its_word=not is_forgotten):
            yield f"match {match.pk}: {mismatch}"
    for duel in Duel.objects.select_related("match").iterator():
        for mismatch in duel_mismatches(duel):
            yield f"duel {duel.pk}: {mismatch}"
    for _receiver, more in audited.send(None):
        yield from more or ()


def mismatches(match: Match, *, has_its_word: bool) -> Iterator[str]:
    if dice.seed_hash(match.seed) != match.seed_hash:
        yield "its seed does not have the hash that was promised"
    try:
        rounds = match.rounds
        tally, before_last = match.tally, match.tally_of(rounds[:-1])
    except ValueError:
        yield "its throws are not dice"
        return
    if before_last.winner or tally.winner is not WINNERS.get(match.state):
        yield f"it is marked {match.state}, but its rounds stand {tally.won}:{tally.lost}"
    # A deleted player's word is gone, and the dice cannot be worked out without it.
    if has_its_word:
        due = [dice.throws(match.seed, match.word, number + 1) for number in range(len(rounds))]
        if as_digits(due) != match.throws:
            yield "its throws do not follow from its seed and word"


def duel_mismatches(duel: Duel) -> Iterator[str]:
    match = getattr(duel, "match", None)
    if duel.state in Duel.LIVE and not duel.challenger_id:
        yield f"it is marked {duel.state}, but its challenger is gone"
    if not match:
        # Before 1.2.0 the match was deleted with its taker.
        if duel.state == Duel.State.TAKEN or (duel.state == Duel.State.PLAYED and duel.rival_id):
            yield f"it is marked {duel.state}, but has no match"
        return
    if (duel.state, duel.challenger_won) != DUEL_BY_MATCH.get(match.state):
        yield f"it does not stand as its match does, which is marked {match.state}"
    has_same_dice = (match.seed, match.seed_hash) == (duel.seed, duel.seed_hash)
    if not has_same_dice or match.terms != duel.terms or match.player_id != duel.rival_id:
        yield f"match {match.pk} has other terms"
