"""Adds a match to the totals, in the transaction that closes it."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import connection

from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import Purse
from wuerfelkrieg.records import periods
from wuerfelkrieg.records.models import (
    ALL_TIME,
    FACE_FIELDS,
    NEW_PLAYER_FIELDS,
    LastVisit,
    Standing,
    TableDay,
)

# A forfeit is a loss. A match that was called off counts for nothing.
COUNTED = (Match.State.WON, Match.State.LOST, Match.State.FORFEITED)


def count(match: Match, purse: Purse, **signal: object) -> None:
    """Add a closed match to the totals, under its player's lock.

    The table's row comes last: all players share it, so whoever holds it must wait for nobody.
    """
    if match.state not in COUNTED or match.duel_id or not (day := match.closed_on):
        return
    for period in (ALL_TIME, periods.week_number(day)):
        key = {"player_id": purse.player.pk, "period": period}
        standing = Standing.objects.sql_select(for_update=False, **key)
        standing = standing or Standing.objects.create(circle=purse.circle, **key)
        Standing.objects.sql_update(standing, if_unchanged=(), **standing.after(match))
    figures = figures_of(match, first_in=_note_visit(match, day))
    TableDay.objects.sql_add(figures, day=day, table_id=match.table_id)


def count_duel(duel: Duel, **signal: object) -> None:
    if duel.state != Duel.State.PLAYED or not (day := duel.moved_on):
        return
    for period in (ALL_TIME, periods.week_number(day)):
        key = {"player_id": winner_of(duel), "period": period}
        Standing.objects.get_or_create(**key, defaults={"circle": duel.circle})
        Standing.objects.sql_add({"duel_wins": 1}, **key)
    _open_day(day, duel.table_id)
    TableDay.objects.sql_add(figures_of_duel(duel), day=day, table_id=duel.table_id)


def forget(player: Any, **signal: object) -> None:
    """Take a deleted player out of the hall of fame."""
    Standing.objects.filter(player=player).delete()


def winner_of(duel: Duel) -> Any:
    return duel.challenger_id if duel.challenger_won else duel.rival_id


def figures_of_duel(duel: Duel) -> dict[str, int]:
    return {"duels": 1, "duel_staked": 2 * duel.stake, "duel_paid": duel.payout}


def figures_of(match: Match, first_in: Iterable[periods.Span]) -> dict[str, int]:
    """Return what the match adds to its TableDay."""
    return {
        "matches": 1,
        "staked": match.stake,
        "paid": match.stake + match.winnings,
        "promised": match.payout,
        **{field: match.throws.count(str(face)) for face, field in FACE_FIELDS.items()},
        **{NEW_PLAYER_FIELDS[span]: 1 for span in first_in},
    }


def _note_visit(match: Match, day: date) -> list[periods.Span]:
    """Store the player's visit, and return the spans in which it is their first to the table."""
    key: dict[str, Any] = {"player_id": match.player_id, "table_id": match.table_id}
    last = LastVisit.objects.sql_select(**key)
    if last and last.day == day:
        return []
    # Only a player's first match of a day can be the table's.
    _open_day(day, match.table_id)
    first_in = periods.begun_since(last.day if last else None, day)
    if last is None:
        LastVisit.objects.create(day=day, **key)
    elif first_in:
        # `save()` compares the key as one tuple, for which MariaDB scans and locks every row.
        LastVisit.objects.sql_update(last, day=day)
    return first_in


def _open_day(day: date, table_id: int) -> None:
    if TableDay.objects.sql_select(day=day, table_id=table_id):
        return
    # Several players may race for the new row. PostgreSQL's full lock would also stop the commit
    # of a match that holds the day's row, since it checks the match's table once more.
    no_key = connection.features.has_select_for_no_key_update
    Table.objects.select_for_update(no_key=no_key).get(pk=table_id)
    TableDay.objects.get_or_create(day=day, table_id=table_id)
