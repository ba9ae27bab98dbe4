"""Movements in words: for the player, and for the log, where moderators look for missed gold."""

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
    Kind.FORFEIT: gettext_noop("lost %(gold)s gold to a dragon kill or rebirth"),
    Kind.PUT_OFF: gettext_noop("%(signed)s gold put off by the daily limit"),
}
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
    def words(self) -> str:
        entry, match = self
        kind, gold = entry.kind, abs(entry.amount)
        if kind == Kind.LOSS and match and match.state == Match.State.FORFEITED:
            kind, gold = Kind.FORFEIT, match.stake
        if kind in WORDINGS:
            wording = _(WORDINGS[kind])
        elif entry.amount > 0:
            wording = _("was given %(gold)s gold as a correction")
        else:
            wording = _("was charged %(gold)s gold as a correction")
        signed = f"{'+' if entry.amount > 0 else ''}{grouped(entry.amount)}"
        words = wording % {"gold": grouped(gold), "signed": signed}
        if duel := match.duel_id if match else _number(entry.reference, DUEL):
            return f"{words}, {_('duel %(number)s') % {'number': duel}}"
        if match:
            return f"{words}, {_('match %(number)s') % {'number': match.pk}}"
        return f"{words}: {entry.reason}" if entry.reason else words

    @property
    def log_line(self) -> str:
        return f"{TITLE}: {self.words}"

    @property
    def result(self) -> str:
        """How its match ended, if this is the end of one."""
        if not self.match or self.entry.kind not in (Kind.PAYOUT, Kind.LOSS, Kind.REFUND):
            return ""
        won, lost, stake = self.match.tally.won, self.match.tally.lost, grouped(self.match.stake)
        return _(RESULTS[self.match.state]) % {"won": won, "lost": lost, "stake": stake}


def of(entries: Sequence[Entry], at_hand: Match | None = None) -> list[Movement]:
    """Gold that a reset took before it ever arrived is told of as lost, and not as paid too."""
    taken = {(entry.reference, -entry.amount) for entry in entries if entry.kind == Kind.FORFEIT}
    return [
        Movement(entry, _match(entry.reference, at_hand))
        for entry in entries
        if (entry.reference, entry.amount) not in taken
    ]


def duel_behind(reference: str) -> int | None:
    return match.duel_id if (match := _match(reference)) else _number(reference, DUEL)


def _match(reference: str, at_hand: Match | None = None) -> Match | None:
    if at_hand and at_hand.reference == reference and not at_hand.is_open:
        return at_hand
    return Match.objects.sql_select(pk=pk) if (pk := _number(reference, MATCH)) else None


def _number(reference: str, prefix: str) -> int | None:
    return int(reference.removeprefix(prefix)) if reference.startswith(prefix) else None
