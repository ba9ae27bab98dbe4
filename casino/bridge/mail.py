"""LoGD mail about duels. It goes with the reply to whichever click has moved the duel."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.dispatch import receiver
from django.utils.translation import gettext as _

from casino.bridge.account import Account
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.formats.text import translated
from wuerfelkrieg.models import Duel
from wuerfelkrieg.signals import duel_moved

_caller: ContextVar[Account | None] = ContextVar("caller", default=None)


@contextmanager
def carried_by(account: Account) -> Iterator[None]:
    before = _caller.set(account)
    try:
        yield
    finally:
        _caller.reset(before)


@receiver(duel_moved)
def write(duel: Duel, **signal: object) -> None:
    account = _caller.get()
    if not (account and duel.challenger):
        return
    if duel.state == Duel.State.OFFERED and duel.rival:
        reader, other = duel.rival, duel.challenger
    elif duel.is_untold and duel.challenger != account.player:
        reader, other = duel.challenger, duel.rival or duel.challenger
    else:
        return
    facts = {
        "name": f"{other.display_name}`0",
        "table": f"{translated(duel.table.name)}`0",
        "stake": grouped(duel.stake),
        "payout": grouped(duel.payout),
    }
    account.send_mail(reader, _("A duel at Würfelkrieg"), _wording(duel) % facts)


def _wording(duel: Duel) -> str:
    if duel.state == Duel.State.OFFERED:
        return _("%(name)s challenges you for %(stake)s gold. Answer at the table “%(table)s”.")
    if duel.state == Duel.State.DECLINED:
        return _("%(name)s has declined your challenge. Fetch your %(stake)s gold at “%(table)s”.")
    if duel.state != Duel.State.PLAYED:
        return _("Your challenge came to nothing. Fetch your %(stake)s gold at “%(table)s”.")
    if duel.challenger_won:
        return _("You have beaten %(name)s! Fetch the pot of %(payout)s gold at “%(table)s”.")
    return _("%(name)s has beaten you, for %(stake)s gold. Watch the duel at “%(table)s”.")
