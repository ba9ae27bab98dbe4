"""Checks whether a player may stake, against the house or in a duel, and opens the match."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.models.wager import Terms
from wuerfelkrieg.purses import Kind, Purse
from wuerfelkrieg.refusal import Refusal

CLOCK_SLACK = timedelta(hours=1)


def open_match(purse: Purse, terms: Terms, **fields: Any) -> Match:
    """Insert the match and take its stake. Runs under the player's lock, after the checks."""
    match = Match.objects.sql_insert(
        player_id=purse.player.pk, open_for_id=purse.player.pk, **terms._asdict(), **fields
    )
    if (receipt := purse.move(-match.stake, Kind.STAKE, match.reference)) is not None:
        Match.objects.sql_update(match, stake_entry=receipt)
    return match


def check_no_open_match(purse: Purse) -> None:
    if Match.objects.open_for(purse.player):
        raise Refusal(_("Your last match is still under way. Nothing more was staked."))


def check_offered(table: Table, amount: int) -> None:
    if amount not in table.offered_stakes:
        message = _("This table does not play for %(stake)s gold.")
        raise Refusal(message % {"stake": grouped(amount)})


def check_stake(purse: Purse, table: Table, terms: Terms) -> None:
    """Raise Refusal unless the player may stake this here, and the purse could take the win."""
    check_admitted(purse, table)
    if reason := purse.why_out_of_reach(table, terms.stake):
        raise Refusal(reason)
    if (gold := purse.gold) < terms.stake:
        message = _("You cannot stake %(stake)s gold: your purse holds only %(gold)s.")
        raise Refusal(message % {"stake": grouped(terms.stake), "gold": grouped(gold)})
    purse.check_win(terms.payout - terms.stake)


def check_admitted(purse: Purse, table: Table) -> None:
    """Raise Refusal if the table is closed, or the player has reached its daily limit."""
    if not table.is_open:
        raise Refusal(_("This table is closed. The cup stands upside down."))
    limit = table.daily_limit
    if limit is not None and _matches_today(purse, table) >= limit:
        message = ngettext(
            "This table allows %(limit)d match a day, and you have had it. Wait for a new day.",
            "This table allows %(limit)d matches a day, and you have had them. Wait for a new day.",
            limit,
        )
        raise Refusal(message % {"limit": limit})


def _matches_today(purse: Purse, table: Table) -> int:
    today = Match.objects.filter(player=purse.player, opened_at__gte=purse.day_began(table))
    # A match from a clock that ran ahead must not use up the days until then.
    today = today.filter(opened_at__lte=timezone.now() + CLOCK_SLACK)
    # Filter by table in Python, or the database may scan all of the table's matches.
    played = today.exclude(state=Match.State.VOID).values_list("table_id", flat=True)
    return list(played).count(table.pk)
