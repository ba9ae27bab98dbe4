"""LoGD mail about duels: queued with the duel's move, and sent with the server's next reply."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.bridge.models import Identity, Letter
from casino.bridge.purse import LinkedPurse
from wuerfelkrieg import duels
from wuerfelkrieg.formats.colours import with_reset
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.models import Duel

# The uploaded file sends no more for one click.
MOST_MAILS = 5
TIME_BETWEEN_CHALLENGES = timedelta(days=1)
PLACES = {
    "inn.php": gettext_noop("the inn"),
    "village.php": gettext_noop("the village"),
    "casino.php": gettext_noop("the casino"),
    "forest.php": gettext_noop("the forest"),
}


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
    page = (module_home or duel.table.return_to).partition("?")[0]
    facts = {
        "name": with_reset(duels.name_of(other)),
        "table": with_reset(translated(duel.table.name)),
        "stake": grouped(duel.stake),
        "payout": grouped(duel.payout),
    }
    sentences = [_wording(duel, is_challenge) % facts]
    if place := PLACES.get(page):
        sentences.append(_("The way to the table leads through %(place)s.") % {"place": _(place)})
    if not is_challenge and duel.due_to_challenger:
        sentences.append(_("Gold that you have not fetched is forfeited by a dragon kill."))
    return " ".join(sentences)


def _wording(duel: Duel, is_challenge: bool) -> str:
    if is_challenge:
        return _("%(name)s challenges you for %(stake)s gold. Answer at the table “%(table)s”.")
    if duel.state == Duel.State.DECLINED:
        return _("%(name)s has declined your challenge. Fetch your %(stake)s gold at “%(table)s”.")
    if duel.state != Duel.State.PLAYED:
        return _("Your challenge came to nothing. Fetch your %(stake)s gold at “%(table)s”.")
    if duel.challenger_won:
        return _("You have beaten %(name)s! Fetch the pot of %(payout)s gold at “%(table)s”.")
    return _("%(name)s has beaten you, for %(stake)s gold. Watch the duel at “%(table)s”.")
