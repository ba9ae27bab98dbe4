"""From a click to the next page: the one flow behind our own site and every linked server."""

from dataclasses import replace

from django.utils.translation import gettext as _

from casino import quick
from casino.accounts import ledger
from wuerfelkrieg import pages, play, tables, typed
from wuerfelkrieg.models import Match
from wuerfelkrieg.page import Page, Visit
from wuerfelkrieg.records import pages as records
from wuerfelkrieg.refusal import Refusal


def respond(visit: Visit) -> Page:
    """Carry out the visit's action, if it has one. A refusal comes back as the page's notice."""
    op = visit.fields.get("op", "")
    if visit.may_act and op in ("roll", "finish"):
        return _roll(visit, to_the_end=op == "finish")
    if visit.may_act and op == "stake":
        return _stake(visit)
    if op in records.OPS:
        return records.respond(visit, op) or _look_at_table(visit)
    return _look_at_match(visit) if "match" in visit.fields else _look_at_table(visit)


def own_match(visit: Visit) -> Match | None:
    number = visit.number("match")
    return None if number is None else quick.get(Match, pk=number, player_id=visit.purse.player.pk)


def _roll(visit: Visit, *, to_the_end: bool) -> Page:
    match = own_match(visit)
    if match is None:
        return _look_at_match(visit)
    try:
        play.roll(visit.purse, match, visit.number("round") or 0, to_the_end=to_the_end)
    except Refusal as refusal:
        # The click that came first may have been paid since this one read the purse.
        ledger.refresh(visit.purse.player)
        return replace(_look_at_match(visit), notice=str(refusal))
    return pages.match_page(visit.purse, match)


def _stake(visit: Visit) -> Page:
    table, fields = tables.visited(visit), visit.fields
    # LoGD comes back without the form after a new day, or when the player tries again.
    if table is None or "stake" not in fields:
        return _look_at_table(visit)
    try:
        if "pays" in fields and visit.number("pays") != table.payout_percent:
            raise Refusal(_("The table's payout has just changed, so nothing was staked."))
        amount, word = typed.stake(fields["stake"]), fields.get("word", "")
        match = play.stake(
            visit.purse, table, amount, fields.get("hash", ""), typed.lucky_word(word)
        )
    except Refusal as refusal:
        return replace(_look_at_table(visit), notice=str(refusal))
    return pages.match_page(visit.purse, match)


def _look_at_match(visit: Visit) -> Page:
    match = own_match(visit)
    if match is None:
        notice = _("You have no match with that number.")
        return replace(_look_at_table(visit), notice=notice, is_not_found=True)
    if not match.is_open and (newer := play.open_match(visit.purse.player)):
        return replace(pages.match_page(visit.purse, newer), notice=_resumed())
    return pages.match_page(visit.purse, match)


def _look_at_table(visit: Visit) -> Page:
    table = tables.visited(visit)
    if match := play.open_match(visit.purse.player):
        is_elsewhere = table is not None and table.pk != match.table_id
        elsewhere = _("Your stake still lies on another table. Finish that match first.")
        notice = elsewhere if is_elsewhere else _resumed()
        return replace(pages.match_page(visit.purse, match), notice=notice)
    if table is None:
        return pages.no_table(visit.home)
    return pages.table_page(visit.purse, table, visit.fields.get("word", ""))


def _resumed() -> str:
    return _("Your match is still under way. The dice lie as you left them.")
