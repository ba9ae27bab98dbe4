"""The transactions that open, advance and close a match.

Each names the state that it answers, so a repeat is refused and changes nothing.
"""

from datetime import datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino import quick
from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.accounts.purse import Purse
from casino.places.models import BigWin
from wuerfelkrieg import dice, rules, seeds
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.records import totals
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Round, Tally, Verdict

# A change of a match goes through only if these are still as they were read.
PROGRESS = ("state", "throws")


def open_match(player: Player) -> Match | None:
    return quick.get(Match, open_for_id=player.pk)


def stake(purse: Purse, table: Table, amount: int, seed_hash: str, word: str = "") -> Match:
    """Take the stake, and open a match on the seed that `seed_hash` names."""
    player, payout = purse.player, rules.payout(amount, table.payout_percent)
    way_back = table.way_back
    with ledger.locked(player):
        if open_match(player):
            raise Refusal(_("Your last match is still under way. Nothing more was staked."))
        seed = seeds.take(player, seed_hash)
        if seed is None:
            raise Refusal(_("That offer is out of date, so nothing was staked. Here is a new one."))
        check_admitted(player, table)
        if amount not in table.offered_stakes:
            message = _("This table does not play for %(stake)s gold.")
            raise Refusal(message % {"stake": grouped(amount)})
        purse.check_stake(amount, payout)
        match = Match(
            player_id=player.pk,
            open_for_id=player.pk,
            table_id=table.pk,
            stake=amount,
            payout=payout,
            opponent=table.opponent,
            way_back=way_back,
            seed=seed,
            seed_hash=seed_hash,
            word=word,
            stake_entry=player.last_entry + 1,
        )
        quick.insert(match)
        ledger.book(player, Entry.Kind.STAKE, -amount, reference=match.reference)
    return match


def check_admitted(player: Player, table: Table) -> None:
    """Raise Refusal unless the table has a seat for the player now."""
    if not table.is_open:
        raise Refusal(_("This table is closed. The cup stands upside down."))
    limit = table.daily_limit
    if limit is not None and _matches_today(player, table) >= limit:
        message = ngettext(
            "This table allows %(limit)d match a day, and you have had it. Come back tomorrow.",
            "This table allows %(limit)d matches a day, and you have had them. Come back tomorrow.",
            limit,
        )
        raise Refusal(message % {"limit": limit})


def _matches_today(player: Player, table: Table) -> int:
    midnight = timezone.make_aware(datetime.combine(timezone.localdate(), time.min))
    today = Match.objects.filter(player=player, opened_at__gte=midnight)
    # Sifted here, lest the database choose the table's index, which grows with every match.
    played = today.exclude(state=Match.State.VOID).values_list("table_id", flat=True)
    return list(played).count(table.pk)


def roll(purse: Purse, match: Match, round_number: int, *, to_the_end: bool = False) -> None:
    """Play round `round_number`, and settle the match if that decides it."""
    rounds = match.rounds
    if not match.is_open or round_number != len(rounds) + 1:
        raise _overtaken()
    if not purse.has_paid(match.stake_entry):
        raise Refusal(_("Your stake has only just reached the table. Roll now."))
    if to_the_end:
        play_out(purse.player, match)
        return
    rounds.append(dice.throws(match.seed, match.word, round_number))
    if Tally.of(rounds).winner:
        _settle(purse.player, match, rounds)
    elif not quick.update(match, if_unchanged=PROGRESS, throws=as_digits(rounds)):
        raise _overtaken()


def play_out(player: Player, match: Match) -> None:
    """Roll every round that is left."""
    rounds = match.rounds
    while not Tally.of(rounds).winner:
        rounds.append(dice.throws(match.seed, match.word, len(rounds) + 1))
    _settle(player, match, rounds)


def void(player: Player, match: Match) -> None:
    """Call an open match off and give the stake back."""
    with ledger.locked(player):
        _close(player, match, Match.State.VOID, match.rounds, (Entry.Kind.REFUND, match.stake))


def forfeit(player: Player, match: Match) -> None:
    """End an open match as lost, with no more dice."""
    with ledger.locked(player):
        _close(player, match, Match.State.FORFEITED, match.rounds)


def _settle(player: Player, match: Match, rounds: list[Round]) -> None:
    has_won = Tally.of(rounds).winner is Verdict.PLAYER
    table = match.current_table
    with ledger.locked(player):
        if not has_won:
            _close(player, match, Match.State.LOST, rounds)
            return
        _close(player, match, Match.State.WON, rounds, (Entry.Kind.PAYOUT, match.payout))
        # A linked player's wins are news on their own server, not here.
        if table.is_big_win(match.winnings) and not player.is_linked:
            quick.insert(BigWin(player_id=player.pk, game="Würfelkrieg", winnings=match.winnings))


def _close(
    player: Player,
    match: Match,
    state: Match.State,
    rounds: list[Round],
    credit: tuple[Entry.Kind, int] | None = None,
) -> None:
    is_first_to_close = match.is_open and quick.update(
        match,
        if_unchanged=PROGRESS,
        state=state,
        throws=as_digits(rounds),
        open_for_id=None,
        closing_entry=player.last_entry + 1 if credit else None,
        closed_at=timezone.now(),
    )
    if not is_first_to_close:
        raise _overtaken()
    if credit:
        ledger.book(player, *credit, reference=match.reference)
    totals.count(player, match)


def _overtaken() -> Refusal:
    return Refusal(_("Those dice have already been thrown. This is how things stand."))
