"""The daily top-up, by which a broke player gets some gold to play on."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.accounts import ledger
from casino.accounts.models import Entry, HouseRules, Player
from casino.accounts.signals import has_gold_at_stake
from wuerfelkrieg.refusal import Refusal


def is_broke(player: Player, rules: HouseRules) -> bool:
    if player.gold is None or player.gold >= min(max(rules.broke_below, 1), rules.top_up_to):
        return False
    return not has_gold_at_stake(player)


def has_claimed_today(player: Player) -> bool:
    """Tell whether today's top-up is used. A later date, from a wrong clock, blocks nothing."""
    return player.topped_up_on == timezone.localdate()


def claim(player: Player) -> Entry:
    with ledger.locked(player):
        rules = HouseRules.current()
        if has_claimed_today(player):
            raise Refusal(_("The house has already helped you out today."))
        if not is_broke(player, rules):
            raise Refusal(_("The house only helps those who are broke and have nothing at stake."))
        player.topped_up_on = timezone.localdate()
        player.save(update_fields=["topped_up_on"])
        return ledger.book(player, Entry.Kind.TOP_UP, rules.top_up_to - ledger.total_of(player))


def top_up_panel(request: HttpRequest, next_page: str) -> str:
    """Draw the box that offers a broke player the day's top-up, which then leads to `next_page`."""
    player, rules = request.user, HouseRules.current()
    if not (player.is_authenticated and is_broke(player, rules)):
        return ""
    context = {"rules": rules, "claimed": has_claimed_today(player), "next": next_page}
    return render_to_string("accounts/top_up.html", context, request)
