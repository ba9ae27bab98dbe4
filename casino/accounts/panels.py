"""The boxes about a player's gold that any page may show."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import get_script_prefix

from casino.accounts import top_up
from casino.accounts.models import HouseRules, Player
from wuerfelkrieg.formats import jinja


def vitals(player: Player, sign: object = None) -> str:
    draw = jinja.macro("wuerfelkrieg/boxes.html", "vitals")
    return draw(player.display_name, player.gold or 0, sign, get_script_prefix())


def top_up_panel(request: HttpRequest, next_page: str) -> str:
    """Offers a broke player the day's top-up, which then leads to `next_page`."""
    player, rules = request.user, HouseRules.current()
    if not (player.is_authenticated and top_up.is_broke(player, rules)):
        return ""
    context = {"rules": rules, "claimed": top_up.has_claimed_today(player), "next": next_page}
    return render_to_string("accounts/top_up.html", context, request)
