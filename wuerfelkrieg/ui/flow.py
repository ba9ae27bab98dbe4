"""Routes a click to its action and to the next screen, in the same way for every host."""

from collections.abc import Callable
from dataclasses import replace

from django.db import OperationalError, transaction
from django.utils.translation import gettext as _

from wuerfelkrieg import play, upkeep
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui import duelling, menu, news, screens
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

MARIADB_DEADLOCK = 1213
MOST_TRIES = 4


def respond(visit: Visit) -> Screen:
    """Carry out the visit's action, if it has one. A refusal comes back as the notice."""
    news.note_seen(visit)
    return news.with_news(visit, _respond_despite_deadlocks(visit))


def _respond_despite_deadlocks(visit: Visit) -> Screen:
    """Begin the click anew, with all its checks, if MariaDB has rolled it back.

    No order of locks prevents that: to keep `Match.open_for` unique, MariaDB also locks the
    index beside a player's entry, so two strangers' stakes can wait for each other.
    """
    for _try in range(MOST_TRIES - 1):
        try:
            return _respond(visit)
        except OperationalError as error:
            # Of a host's own transaction, more was lost than this click.
            if error.args[:1] != (MARIADB_DEADLOCK,) or not transaction.get_autocommit():
                raise
    return _respond(visit)


def _respond(visit: Visit) -> Screen:
    op = visit.fields.get("op", "")
    if visit.may_act and op in ("roll", "finish"):
        return _roll(visit, to_the_end=op == "finish")
    if visit.may_act and op == "stake":
        return _stake(visit)
    upkeep.catch_up(visit.purse)
    if op in duelling.ACTIONS:
        return _duel(visit, op)
    if op in ("duels", "duel"):
        return _read(visit, duelling.overview if op == "duels" else duelling.watch)
    if item := menu.ITEMS.get(op):
        return _read(visit, item.read, item.is_open_in_match)
    return _look_at_match(visit) if "match" in visit.fields else _look_at_table(visit)


def _roll(visit: Visit, *, to_the_end: bool) -> Screen:
    match = visit.own_match()
    if match is None:
        return _look_at_match(visit)
    try:
        play.roll(visit.purse, match, visit.number("round"), to_the_end=to_the_end)
    except Refusal as refusal:
        # The click that came first may have been paid since this one read the purse.
        visit.purse.refresh()
        return replace(_look_at_match(visit), notice=str(refusal))
    return screens.match_screen(visit.purse, match)


def _stake(visit: Visit) -> Screen:
    table = visit.table
    # LoGD comes back without the form after a new day, or when the player tries again.
    if table is None or "stake" not in visit.fields:
        return _look_at_table(visit)
    try:
        match = play.stake(visit.purse, table, *visit.wager(table), visit.way_back(table))
    except Refusal as refusal:
        return replace(_look_at_table(visit), notice=str(refusal))
    return screens.match_screen(visit.purse, match)


def _duel(visit: Visit, op: str) -> Screen:
    try:
        outcome = duelling.ACTIONS[op](visit, visit.table) if visit.may_act and visit.table else ""
    except Refusal as refusal:
        visit.purse.refresh()
        return replace(_read(visit, duelling.overview), notice=str(refusal))
    if isinstance(outcome, Screen):
        return outcome
    if op == "challenge":  # its form is empty again
        visit.fields = {"table": visit.fields.get("table", "")}
    screen = _read(visit, duelling.overview)
    return replace(screen, notice=outcome or screen.notice)


def _read(
    visit: Visit, read: Callable[[Visit, Table], Screen], is_open_in_match: bool = False
) -> Screen:
    match = Match.objects.open_for(visit.purse.player)
    table = match.current_table if match else visit.table
    if table is None or (match and not is_open_in_match):
        return _look_at_table(visit)
    if match:
        way_back, navs = match.way_back, [Nav(_("T?To the match"), match.address)]
    else:
        way_back = visit.way_back(table)
        navs = [Nav(_("T?To the table"), table.address), screens.back(way_back), *menu.navs(table)]
    screen = read(visit, table)
    screen.table = None if match else table
    return replace(screen, navs=screen.navs or navs, way_back=way_back)


def _look_at_match(visit: Visit) -> Screen:
    match = visit.own_match()
    if match is None:
        notice = _("You have no match with that number.")
        return replace(_look_at_table(visit), notice=notice, is_not_found=True)
    if not match.is_open and (newer := Match.objects.open_for(visit.purse.player)):
        return replace(screens.match_screen(visit.purse, newer), notice=_resumed())
    return screens.match_screen(visit.purse, match)


def _look_at_table(visit: Visit) -> Screen:
    table = visit.table
    if match := Match.objects.open_for(visit.purse.player):
        is_elsewhere = table is not None and table.pk != match.table_id
        elsewhere = _("Your stake still lies on another table. Finish that match first.")
        notice = elsewhere if is_elsewhere else _resumed()
        return replace(screens.match_screen(visit.purse, match), notice=notice)
    if table is None:
        nowhere = screens.dead_end(visit.came_from or visit.home, _("There is no such table here."))
        return replace(nowhere, is_not_found=True)
    return screens.table_screen(visit, table, news.to_show(visit))


def _resumed() -> str:
    return _("Your match is still under way. The dice lie as you left them.")
