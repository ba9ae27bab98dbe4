"""Adds a match to the totals, in the transaction that closes it."""

from collections.abc import Iterable
from datetime import date

from django.utils import timezone

from casino import quick
from casino.accounts.models import Player
from casino.bridge.models import Identity
from wuerfelkrieg.models import Match
from wuerfelkrieg.records import periods
from wuerfelkrieg.records.models import (
    ALL_TIME,
    FACE_FIELDS,
    NEW_PLAYER_FIELDS,
    THIS_SITE,
    LastVisit,
    Standing,
    TableDay,
)

# A forfeit is a loss. A match that was called off counts for nothing.
COUNTED = (Match.State.WON, Match.State.LOST, Match.State.FORFEITED)


def count(player: Player, match: Match) -> None:
    """Runs under the player's lock, which covers every row here but the table's.

    All players at a table share that one, so it comes last: whoever holds it waits for nobody.
    """
    if match.state not in COUNTED:
        return
    day = day_of(match)
    _add_to_standings(player, match, day)
    figures = figures_of(match, first_in=_note_visit(match, day))
    quick.upsert(TableDay, {"day": day, "table_id": match.table_id, **figures}, add=tuple(figures))


def day_of(match: Match) -> date:
    return timezone.localdate(match.closed_at, timezone.get_default_timezone())


def circle_of(player: Player) -> int:
    identity = quick.get(Identity, pk=player.pk) if player.is_linked else None
    return identity.server_id if identity else THIS_SITE


def figures_of(match: Match, first_in: Iterable[periods.Span]) -> dict[str, int]:
    """What the match adds to its TableDay."""
    return {
        "matches": 1,
        "staked": match.stake,
        "paid": match.stake + match.winnings,
        "promised": match.payout,
        **{field: match.throws.count(str(face)) for face, field in FACE_FIELDS.items()},
        **{NEW_PLAYER_FIELDS[span]: 1 for span in first_in},
    }


def _add_to_standings(player: Player, match: Match, day: date) -> None:
    circle, net = circle_of(player), match.winnings

    def both_periods(**first: int) -> list[dict[str, int]]:
        return [
            {"player_id": player.pk, "period": period, "circle": circle, "net": net, **first}
            for period in (ALL_TIME, periods.week_number(day))
        ]

    if match.state == Match.State.WON:
        quick.upsert(
            Standing,
            *both_periods(wins=1, biggest_win=net, streak=1, best_streak=1),
            add=("wins", "net", "streak"),
            biggest_win="GREATEST(OLD.biggest_win, NEW.biggest_win)",
            best_streak="GREATEST(OLD.best_streak, OLD.streak + 1)",
        )
    else:
        quick.upsert(Standing, *both_periods(losses=1), add=("losses", "net"), streak="0")


def _note_visit(match: Match, day: date) -> list[periods.Span]:
    """The spans in whose current period this is the player's first match at the table."""
    last = quick.get(LastVisit, player_id=match.player_id, table_id=match.table_id)
    if last and last.day >= day:
        return []
    visit = {"player_id": match.player_id, "table_id": match.table_id, "day": day}
    quick.upsert(LastVisit, visit, day="NEW.day")
    return periods.begun_since(last.day if last else None, day)
