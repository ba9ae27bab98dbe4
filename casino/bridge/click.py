"""One click inside LoGD, from the signed call to the signed reply."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from casino.accounts.models import Entry
from casino.bridge import calls, mail, managing, movements, news, replies, skin, stranded
from casino.bridge.cursors import Cursor
from casino.bridge.deliveries import Delivery
from casino.bridge.purse import LinkedPurse
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg.formats.navs import Nav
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
        purse = LinkedPurse(call)
    except calls.Rejected as rejected:
        return HttpResponse(str(rejected), "text/plain", status=rejected.status)
    translation.activate(call.server.language)
    visit, identity = LinkedVisit(purse), purse.identity
    # A win that an older row asks for again has been in the news already.
    told_up_to = identity.confirmed

    # What has happened to the account since its last click.
    closed = None
    if purse.due.is_stuck or purse.was_reset:
        closed = stranded.close_match(purse)
        stranded.drop_uncovered_challenges(purse)
    if purse.was_reset:
        stranded.forfeit_duels(purse)
    if call.cursor and call.cursor.epoch != call.server.epoch:
        stranded.hush_skipped_refunds(purse)
    purse.confirm()
    owed = purse.due
    is_only_put_off = owed.waiting > 0 and purse.room.holds(owed.in_all)
    forfeited = -sum(entry.amount for entry in owed.entries if entry.kind == Entry.Kind.FORFEIT)

    # The click itself.
    if call.is_admin and visit.fields.get("op") in managing.PAGES:
        screen = managing.respond(visit)
    elif not call.is_alive:
        screen = _turned_away(visit, _("The dead don't play. The cup slips through your fingers."))
    elif owed.has_more or (owed.waiting and not is_only_put_off):
        screen = _turned_away(visit)
    elif closed and not forfeited:
        screen = screens.match_screen(purse, closed)
    else:
        screen = flow.respond(visit)
    shown: Match | None = screen.context.get("match")
    is_in_match = bool(shown and shown.is_open)

    # The gold, and all that is said about it.
    delivery = purse.send()
    own = shown if shown and shown.player_id == identity.pk else None
    moved = movements.of(delivery.entries, at_hand=own)
    missed = [] if delivery.has_more else [one.result for one in moved if one.match != own]
    notices = [*missed[-1:], screen.notice, _forfeited(forfeited)]
    notices += [_settled_up(delivery.gold if owed.waiting else owed.gold), _waits(purse, delivery)]
    screen.notice = " ".join(filter(None, notices))
    if delivery.has_more:
        screen.navs = [Nav(_("N?Next"), visit.page_address), *screen.navs]
    if call.is_admin and not is_in_match:
        screen.navs = [*screen.navs, *managing.navs(screen)]

    put_off = delivery.waiting if delivery.is_stuck and call.gold_a_day is not None else 0
    return replies.signed(
        call,
        skin.dress(screen, call),
        Cursor(identity.token, call.server.epoch, delivery.number, put_off),
        delivery.gold,
        news=news.big_win(purse, [one for one in moved if one.entry.number > told_up_to]),
        log=[one.log_line for one in moved],
        mails=[] if is_in_match else mail.collect(purse),
    )


def _turned_away(visit: LinkedVisit, why: str = "") -> Screen:
    """There is a way back even from an open match: the bank or a new day lies that way."""
    if match := Match.objects.open_for(visit.purse.player) or visit.own_match():
        return screens.dead_end(match.way_back, why)
    return screens.dead_end(visit.way_back(visit.table) if visit.table else visit.home, why)


def _forfeited(gold: int) -> str:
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


def _waits(purse: LinkedPurse, delivery: Delivery) -> str:
    if delivery.has_more:
        return _("The house is still going through its books.")
    if not (gold := delivery.waiting):
        return ""
    is_day_full = delivery.gold == purse.room_today.nearest(delivery.in_all)
    if is_day_full and gold > 0:
        message = _("You have reached today's limit. The house keeps %(gold)s gold safe for you.")
    elif is_day_full:
        message = _("You have reached today's limit, and still owe the house %(gold)s gold.")
    elif gold > 0:
        message = _("Your purse is too full for your %(gold)s gold. Make room, and come back.")
    else:
        message = _("You owe the house %(gold)s gold. Bring it in your purse, and you may play on.")
    return message % {"gold": grouped(abs(gold))}
