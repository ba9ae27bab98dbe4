"""The endpoint that every uploaded wuerfelkrieg.php calls."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from casino.bridge import calls, clicks, log, mail, news, replies, servers, skin
from casino.bridge.account import account_of
from casino.bridge.purse import LinkedPurse
from casino.bridge.visit import LinkedVisit


# No cookie counts here: the signature says who is calling.
@csrf_exempt
@require_POST
def click(request: HttpRequest) -> HttpResponse:
    try:
        call = calls.read(request)
        account = account_of(call)
    except calls.Rejected as rejected:
        return replies.rejection(rejected)
    servers.note_contact(call)
    translation.activate(call.server.language)

    # A win that an older row asks for again has been in the news already.
    told_up_to = account.identity.confirmed
    with mail.carried_by(account):
        screen, delivery = clicks.respond(LinkedVisit(LinkedPurse(account)))
    untold = [entry for entry in delivery.entries if entry.number > told_up_to]
    return replies.signed(
        call,
        skin.dress(screen, call),
        delivery,
        news=news.big_win(account, untold),
        log=[log.line(entry) for entry in delivery.entries],
        mails=account.outbox,
    )
