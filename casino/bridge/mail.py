"""LoGD mail about duels: queued with the duel's move, and sent with the server's next reply."""

from datetime import timedelta
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.bridge.models import Identity, Letter
from casino.bridge.purse import LinkedPurse
from wuerfelkrieg import duels
from wuerfelkrieg.formats.colours import with_reset
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.models import Duel

# The uploaded file sends no more for one click.
MOST_MAILS = 5
TIME_BETWEEN_CHALLENGES = timedelta(days=1)


class Mail(NamedTuple):
    acctid: int
    subject: str
    body: str


def write(duel: Duel) -> None:
    """Queue a mail about the duel's new state, if one is due. Needs both players' locks."""
    is_challenge = duel.state == Duel.State.OFFERED and duel.rival_id is not None
    if is_challenge:
        lately = Letter.objects.filter(written_at__gt=timezone.now() - TIME_BETWEEN_CHALLENGES)
        same = {"duel__challenger": duel.challenger_id, "duel__rival": duel.rival_id}
        if lately.filter(is_challenge=True, **same).exists():
            return
    if is_challenge or duel.is_untold:
        Letter.objects.create(duel=duel, is_challenge=is_challenge, waits_for=duel.circle)


def collect(purse: LinkedPurse) -> list[Mail]:
    """Take the server's waiting mail. The caller gets none: their page says the same."""
    mails: list[Mail] = []
    for _turn in range(MOST_MAILS):
        if not (letter := Letter.objects.sql_select(waits_for=purse.circle)):
            break
        if Letter.objects.sql_update(letter, if_unchanged=("waits_for",), waits_for=None):
            duel = duels.with_players().get(pk=letter.duel_id)
            reader = duel.rival_id if letter.is_challenge else duel.challenger_id
            # A replaced player's account id may be another's by now.
            current = Identity.objects.filter(pk=reader or 0, replaced_at=None)
            if identity := current.exclude(pk=purse.player.pk).first():
                body = _body(duel, letter.is_challenge, purse.call.module_home)
                mails.append(Mail(identity.acctid or 0, _("A duel at Würfelkrieg"), body))
    return mails


def _body(duel: Duel, is_challenge: bool, module_home: str) -> str:
    other = duel.challenger if is_challenge else duel.rival
    context = {
        "duel": duel,
        "is_challenge": is_challenge,
        "name": with_reset(duels.name_of(other)),
        "table": with_reset(translated(duel.table.name)),
        "page": (module_home or duel.table.return_to).partition("?")[0],
    }
    lines = render_to_string("bridge/mail.txt", context).split("\n")
    return " ".join(filter(None, map(str.strip, lines)))
