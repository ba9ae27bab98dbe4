"""What comes before the game's own flow when the purse lies on a LoGD server."""

from contextlib import suppress
from dataclasses import replace

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.bridge.purse import Delivery, LinkedPurse
from wuerfelkrieg import flow, pages, play, tables
from wuerfelkrieg.addresses import address
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match
from wuerfelkrieg.page import Page, Visit
from wuerfelkrieg.refusal import Refusal

# Every edition has it.
HOME = "village.php"
# LoGD vouches for the address but not for the form, which could else reach a gated table.
ONLY_FROM_THE_ADDRESS = {"op", "table", "match"}


def respond(purse: LinkedPurse) -> tuple[Page, Delivery]:
    page = _page(purse)
    delivery = purse.delivery()
    if delivery.waiting:
        page = _with_notice(page, _why_gold_waits(delivery))
    return page, delivery


def _page(purse: LinkedPurse) -> Page:
    visit = Visit(purse, _fields(purse), may_act=True, home=HOME)
    due = purse.delivery()
    closed = _close_stranded_match(purse, due) if due.waiting or purse.was_reset else None
    purse.confirm()
    if closed:
        due = purse.delivery()

    if not purse.call.is_alive:
        return _turned_away(visit, _("The dead don't play. The cup slips through your fingers."))
    if due.waiting:
        return _turned_away(visit)
    page = pages.match_page(purse, closed) if closed else flow.respond(visit)
    return _with_notice(page, _settled_up(due.gold)) if due.gold else page


def _fields(purse: LinkedPurse) -> dict[str, str]:
    query, form = purse.call.query, purse.call.form
    if purse.is_new:
        return {"table": query.get("table", "")}
    return {name: form[name] for name in form.keys() - ONLY_FROM_THE_ADDRESS} | query


def _close_stranded_match(purse: LinkedPurse, due: Delivery) -> Match | None:
    """A stake cannot wait out a dragon kill. One never paid nor played for is simply dropped."""
    while match := play.open_match(purse.player):
        has_begun = bool(match.throws) or purse.has_paid(match.stake_entry)
        is_covered = match.stake_entry <= due.cursor.number
        if not purse.was_reset and (has_begun or is_covered):
            return None
        # If a click in a second browser moves the match on first, look at it again.
        with suppress(Refusal):
            close = play.forfeit if has_begun else play.void
            close(purse.player, match)
            return match
    return None


def _turned_away(visit: Visit, why: str = "") -> Page:
    """There is a way back even from an open match: the bank or a new day lies that way."""
    where = play.open_match(visit.purse.player) or flow.own_match(visit) or tables.visited(visit)
    way_back = where.way_back if where else HOME
    return Page(address(), SafeString(), [pages.back(way_back)], way_back, notice=why)


def _why_gold_waits(delivery: Delivery) -> str:
    gold = sum(entry.amount for entry in delivery.waiting)
    if gold < 0:
        message = _("You owe the house %(gold)s gold. Bring it in your purse, and you may play on.")
    else:
        message = _("Your purse is too full for your %(gold)s gold. Make room, and come back.")
    return message % {"gold": grouped(abs(gold))}


def _settled_up(gold: int) -> str:
    if gold > 0:
        message = _("The house hands you %(gold)s gold that it still owed you.")
    else:
        message = _("The house collects %(gold)s gold that you still owed it.")
    return message % {"gold": grouped(abs(gold))}


def _with_notice(page: Page, notice: str) -> Page:
    return replace(page, notice=f"{page.notice} {notice}".strip())
