"""What comes before the game's own flow when the purse lies on a LoGD server."""

from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from casino.accounts.models import Entry
from casino.bridge import held_gold
from casino.bridge.account import Delivery
from casino.bridge.purse import LinkedPurse
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg import play
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui import flow, screens
from wuerfelkrieg.ui.rendering import Screen


def respond(visit: LinkedVisit) -> tuple[Screen, Delivery]:
    screen, is_open = _with_missed_result(visit.purse, _screen(visit))
    delivery = visit.purse.account.delivery()
    delivery = replace(delivery, cursor=delivery.cursor._replace(awaits_result=is_open))
    if delivery.waiting:
        screen = _with_notice(screen, _why_gold_waits(delivery))
    return screen, delivery


def _screen(visit: LinkedVisit) -> Screen:
    purse, account = visit.purse, visit.purse.account
    due = account.delivery()
    closed = None
    if due.waiting or account.was_reset:
        closed = _close_stranded_match(purse, due)
        held_gold.drop_uncovered(purse, due.cursor.number)
        if account.was_reset:
            held_gold.forfeit(purse)
        due = account.delivery()
    if account.was_restored:
        held_gold.hush_refunds(purse, up_to=account.position)
    account.confirm()

    if not account.call.is_alive:
        return _turned_away(visit, _("The dead don't play. The cup slips through your fingers."))
    if due.waiting:
        return _turned_away(visit)
    screen = screens.match_screen(purse, closed) if closed else flow.respond(visit)
    if lost := -sum(entry.amount for entry in due.entries if entry.kind == Entry.Kind.FORFEIT):
        message = _("%(gold)s gold from your duels stayed behind in your old life.")
        screen = _with_notice(screen, message % {"gold": grouped(lost)})
    return _with_notice(screen, _settled_up(due.gold)) if due.gold else screen


def _with_missed_result(purse: LinkedPurse, screen: Screen) -> tuple[Screen, bool]:
    """Tells of a match that ended in a lost reply. Also says whether an end is still to come."""
    shown = screen.context.get("match")
    if isinstance(shown, Match) and shown.player_id == purse.player.pk:
        return screen, shown.is_open
    if not purse.account.awaits_result:
        return screen, False
    last = Match.objects.filter(player=purse.player).order_by("opened_at").last()
    if last is None or last.is_open:
        return screen, last is not None
    return replace(screen, notice=f"{_result(last)} {screen.notice}".strip()), False


def _result(match: Match) -> str:
    if match.state == Match.State.WON:
        message = _("You won your last match %(won)d:%(lost)d.")
    elif match.state == Match.State.LOST:
        message = _("You lost your last match %(won)d:%(lost)d, and with it %(stake)s gold.")
    elif match.state == Match.State.FORFEITED:
        message = _("Your last match was forfeited, and with it %(stake)s gold.")
    else:
        message = _("Your last match was called off.")
    tally = match.tally
    return message % {"won": tally.won, "lost": tally.lost, "stake": grouped(match.stake)}


def _close_stranded_match(purse: LinkedPurse, due: Delivery) -> Match | None:
    """A stake cannot wait out a new life. One never paid nor played for is simply dropped."""
    while match := Match.objects.open_for(purse.player):
        has_begun = bool(match.throws) or purse.has_arrived(match.stake_entry)
        is_covered = (match.stake_entry or 0) <= due.cursor.number
        if not purse.account.was_reset and (has_begun or is_covered):
            return None
        # If a click in a second browser moves the match on first, look at it again.
        with suppress(Refusal):
            close = play.forfeit if has_begun else play.void
            close(purse, match)
            return match
    return None


def _turned_away(visit: LinkedVisit, why: str = "") -> Screen:
    """There is a way back even from an open match: the bank or a new day lies that way."""
    if match := Match.objects.open_for(visit.purse.player) or visit.own_match():
        return screens.dead_end(match.way_back, why)
    return screens.dead_end(visit.way_back(visit.table) if visit.table else visit.home, why)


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


def _with_notice(screen: Screen, notice: str) -> Screen:
    return replace(screen, notice=f"{screen.notice} {notice}".strip())
