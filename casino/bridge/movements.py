"""A linked player's ledger entries in words: for the player, LoGD's log and the statement."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.accounts.models import Entry
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match
from wuerfelkrieg.models.duel import REFERENCE_PREFIX as DUEL
from wuerfelkrieg.models.match import REFERENCE_PREFIX as MATCH
from wuerfelkrieg.ui.rendering import TITLE

Kind = Entry.Kind
WORDINGS: dict[str, str] = {
    Kind.STAKE: gettext_noop("staked %(gold)s gold"),
    Kind.PAYOUT: gettext_noop("was paid %(gold)s gold for a win"),
    Kind.LOSS: gettext_noop("lost the stake"),
    Kind.REFUND: gettext_noop("got a stake of %(gold)s gold back"),
    Kind.FORFEIT: gettext_noop("lost %(gold)s gold to a dragon kill"),
}
GIVEN = gettext_noop("was given %(gold)s gold as a correction")
CHARGED = gettext_noop("was charged %(gold)s gold as a correction")
RESULTS: dict[str, str] = {
    Match.State.WON: gettext_noop("You won your last match %(won)d:%(lost)d."),
    Match.State.LOST: gettext_noop(
        "You lost your last match %(won)d:%(lost)d, and with it %(stake)s gold."
    ),
    Match.State.FORFEITED: gettext_noop(
        "Your last match was forfeited, and with it %(stake)s gold."
    ),
    Match.State.VOID: gettext_noop("Your last match was called off."),
}


class Movement(NamedTuple):
    entry: Entry
    match: Match | None

    @property
    def duel(self) -> int | None:
        return self.match.duel_id if self.match else _number(self.entry.reference, DUEL)

    @property
    def is_forfeit(self) -> bool:
        if self.match and self.entry.kind == Kind.LOSS:
            return self.match.state == Match.State.FORFEITED
        return self.entry.kind == Kind.FORFEIT

    @property
    def log_line(self) -> str:
        entry, match = self
        gold = abs(entry.amount) or (match.stake if match else 0)
        correction = GIVEN if entry.amount > 0 else CHARGED
        wording = _(WORDINGS.get(Kind.FORFEIT if self.is_forfeit else entry.kind, correction))
        words = f"{TITLE}: {wording % {'gold': grouped(gold)}}"
        if self.duel:
            return f"{words}, {_('duel %(number)s') % {'number': self.duel}}"
        if match:
            return f"{words}, {_('match %(number)s') % {'number': match.pk}}"
        return f"{words}: {entry.reason}" if entry.reason else words

    @property
    def result(self) -> str:
        """A sentence on how the match ended, if this entry is the end of one."""
        if not self.match or self.entry.kind not in (Kind.PAYOUT, Kind.LOSS, Kind.REFUND):
            return ""
        won, lost, stake = self.match.tally.won, self.match.tally.lost, grouped(self.match.stake)
        return _(RESULTS[self.match.state]) % {"won": won, "lost": lost, "stake": stake}


def of(entries: Sequence[Entry], at_hand: Match | None = None) -> list[Movement]:
    """Return the entries to tell of: none that was put off, nor a pot that a dragon kill took."""
    taken = {(entry.reference, -entry.amount) for entry in entries if entry.kind == Kind.FORFEIT}
    told = [entry for entry in entries if (entry.reference, entry.amount) not in taken]
    return [with_match(entry, at_hand) for entry in told if entry.kind != Kind.PUT_OFF]


def with_match(entry: Entry, at_hand: Match | None = None) -> Movement:
    """Return a ledger entry paired with its match, if any. `at_hand` may spare the query."""
    if at_hand and at_hand.reference == entry.reference and not at_hand.is_open:
        return Movement(entry, at_hand)
    pk = _number(entry.reference, MATCH)
    return Movement(entry, Match.objects.sql_select(pk=pk) if pk else None)


def _number(reference: str, prefix: str) -> int | None:
    return int(reference.removeprefix(prefix)) if reference.startswith(prefix) else None
