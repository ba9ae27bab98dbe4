"""The view for one click inside LoGD: reconcile the account, respond to the click, and reply."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from casino.accounts.models import Entry
from casino.bridge import calls, mail, managing, movements, news, replies, skin
from casino.bridge.purse import Due, LinkedPurse
from casino.bridge.reconciling import Arrival, note_cursor, reconcile
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match
from wuerfelkrieg.ui import flow, screens
from wuerfelkrieg.ui.rendering import Screen


# No cookie counts here: the signature says who is calling.
@csrf_exempt
@require_POST
def click(request: HttpRequest) -> HttpResponse:
    try:
        call = calls.read(request)
        translation.activate(call.server.language)
        arrival = reconcile(call)
    except calls.Rejected as rejected:
        return HttpResponse(str(rejected), "text/plain", status=rejected.status)
    screen = respond(arrival)
    return reply(arrival, screen)


def respond(arrival: Arrival) -> Screen:
    """Carry out the click, unless the player is dead, in debt, or has news to see first."""
    visit, call = LinkedVisit(arrival.purse), arrival.purse.call
    if call.is_admin and visit.fields.get("op") in managing.PAGES:
        return managing.respond(visit)
    if not call.is_alive:
        return _turned_away(visit, _("The dead don't play. The cup slips through your fingers."))
    if arrival.owed.remainder < 0:
        return _turned_away(visit)
    if arrival.closed:
        return screens.match_screen(arrival.purse, arrival.closed)
    return flow.respond(visit)


def reply(arrival: Arrival, screen: Screen) -> HttpResponse:
    """Send the screen with the gold that fits, the new cursor, and what is said about the gold."""
    purse = arrival.purse
    call, due = purse.call, purse.due
    if due.paid != purse.identity.in_transit:
        note_cursor(purse, in_transit=due.paid)

    shown: Match | None = screen.context.get("match")
    is_in_match = bool(shown and shown.is_open)
    own = shown if shown and shown.player_id == purse.player.pk else None
    moved = movements.of(due.entries, at_hand=own)
    missed = [one.result for one in moved if one.match != own]
    notices = [*missed[-1:], screen.notice, _forfeited(arrival.owed)]
    notices += [_settled_up(arrival.owed.paid), _left_unpaid(purse)]
    screen.notice = " ".join(filter(None, notices))
    if call.is_admin and not is_in_match:
        screen.navs = [*screen.navs, *managing.navs(screen)]

    fresh = [one for one in moved if one.entry.number > arrival.confirmed_before]
    return replies.signed(
        call,
        skin.draw(screen, call),
        due.cursor,
        due.paid,
        news=news.big_win(purse, fresh),
        log=[one.log_line for one in moved],
        mails=[] if is_in_match else mail.collect(purse),
    )


def _turned_away(visit: LinkedVisit, why: str = "") -> Screen:
    """Show a dead or indebted player only a way back to LoGD, even during a match."""
    if match := Match.objects.open_for(visit.purse.player) or visit.own_match():
        return screens.dead_end(match.way_back, why)
    return screens.dead_end(visit.way_back(visit.table) if visit.table else visit.home, why)


def _forfeited(owed: Due) -> str:
    gold = -sum(entry.amount for entry in owed.entries if entry.kind == Entry.Kind.FORFEIT)
    message = _("%(gold)s gold from your duels stayed behind in your old life.")
    return message % {"gold": grouped(gold)} if gold else ""


def _settled_up(gold: int) -> str:
    if not gold:
        return ""
    if gold > 0:
        message = _("The house hands you %(gold)s gold that it still owed you.")
    else:
        message = _("The house collects %(gold)s gold that you still owed it.")
    return message % {"gold": grouped(abs(gold))}


def _left_unpaid(purse: LinkedPurse) -> str:
    if not (gold := purse.due.remainder):
        return ""
    if purse.due.is_day_full and gold > 0:
        message = _("%(reason)s The house keeps %(gold)s gold safe for you.")
    elif purse.due.is_day_full:
        message = _("%(reason)s You still owe the house %(gold)s gold.")
    elif gold > 0:
        message = _("Your purse is too full for your %(gold)s gold. Make room, and come back.")
    else:
        message = _("You owe the house %(gold)s gold. Bring it in your purse, and you may play on.")
    return message % {"gold": grouped(abs(gold)), "reason": purse.limit_reached}
