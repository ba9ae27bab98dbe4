"""Checks each match against its seed, its stake and its payout."""

from collections.abc import Iterator

from casino.accounts.audit import named, player_batches
from casino.accounts.models import Entry, Player
from wuerfelkrieg import dice
from wuerfelkrieg.models import Match
from wuerfelkrieg.models.match import REFERENCE_PREFIX, as_digits
from wuerfelkrieg.rules import Tally, Verdict

# Kind, amount and reference, by player and number.
Entries = dict[tuple[int, int | None], tuple[str, int, str]]

WINNERS: dict[str, Verdict] = {Match.State.WON: Verdict.PLAYER, Match.State.LOST: Verdict.OPPONENT}


def findings() -> Iterator[str]:
    for batch in player_batches():
        players = {player.pk: player for player in batch}
        entries = Entry.objects.filter(player__in=batch, reference__startswith=REFERENCE_PREFIX)
        rows = entries.values_list("player", "number", "kind", "amount", "reference")
        unclaimed: Entries = {row[:2]: row[2:] for row in rows}
        for match in Match.objects.filter(player__in=batch).iterator():
            player = players[match.player_id]
            for mismatch in [*_in_gold(match, unclaimed), *_in_dice(match, player)]:
                yield f"match {match.pk} of {named(player)}: {mismatch}"
        for (pk, number), (kind, amount, reference) in unclaimed.items():
            owner = named(players[pk])
            yield f"{owner}: entry {number} ({kind} {amount:+}) is not due from {reference}"


def _in_gold(match: Match, unclaimed: Entries) -> Iterator[str]:
    due: list[tuple[int | None, str, int]] = [(match.stake_entry, Entry.Kind.STAKE, -match.stake)]
    if match.state == Match.State.WON:
        due.append((match.closing_entry, Entry.Kind.PAYOUT, match.payout))
    elif match.state == Match.State.VOID:
        due.append((match.closing_entry, Entry.Kind.REFUND, match.stake))
    for number, kind, amount in due:
        entry = unclaimed.pop((match.player_id, number), None)
        if entry != (kind, amount, match.reference):
            found = f"entry {number} is {entry[0]} {entry[1]:+} for {entry[2]}" if entry else "none"
            yield f"a {kind} of {amount:+} is due; found: {found}"


def _in_dice(match: Match, player: Player) -> Iterator[str]:
    if dice.seed_hash(match.seed) != match.seed_hash:
        yield "its seed does not have the hash that was promised"
    try:
        rounds = match.rounds
        tally, before_last = Tally.of(rounds), Tally.of(rounds[:-1])
    except ValueError:
        yield "its throws are not dice"
        return
    if before_last.winner or tally.winner is not WINNERS.get(match.state):
        yield f"it is marked {match.state}, but its rounds stand {tally.won}:{tally.lost}"
    # A deleted player's word is gone, and the dice cannot be worked out without it.
    if not player.is_deleted:
        due = [dice.throws(match.seed, match.word, number + 1) for number in range(len(rounds))]
        if as_digits(due) != match.throws:
            yield "its throws do not follow from its seed and word"
