"""What an admin should know before deleting a player."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from casino.accounts.models import Player
from casino.bridge import standing
from casino.bridge.models import Identity
from wuerfelkrieg import duels, upkeep
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match


def warnings(player: Player) -> Iterator[str]:
    if duels.of(player).filter(state__in=Duel.LIVE).exists():
        yield _("Their duels will be played out, and challenges called off.")
    if match := Match.objects.open_for(player):
        yield _(
            "Match %(number)d is under way, with %(stake)s gold at stake. It will be played "
            "out, or refunded if no die has fallen."
        ) % {"number": match.pk, "stake": grouped(match.stake)}
    identity = standing.with_gold(Identity.objects.filter(player=player)).first()
    if identity and identity.unconfirmed:
        yield _(
            "Account %(acctid)s on %(server)s has not confirmed %(gold)s gold. "
            "If that has not arrived yet, it never will."
        ) % {
            "acctid": identity.acctid,
            "server": identity.server,
            "gold": grouped(identity.unconfirmed),
        }
    if identity and upkeep.has_gold_at_stake(player):
        yield _(
            "Account %(acctid)s on %(server)s has a stake on the table. "
            "Neither a win nor a refund can reach it afterwards."
        ) % {"acctid": identity.acctid, "server": identity.server}
