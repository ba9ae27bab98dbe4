from typing import Any

from django import template

from casino.accounts import top_up
from casino.accounts.models import HouseRules

register = template.Library()


@register.inclusion_tag("accounts/top_up.html", takes_context=True)
def top_up_offer(context: template.Context, next_page: str) -> dict[str, Any]:
    """Offers a broke player the day's top-up, which then leads to `next_page`."""
    player, rules = context["user"], HouseRules.current()
    if not (player.is_authenticated and top_up.is_broke(player, rules)):
        return {}
    return {"rules": rules, "claimed": top_up.has_claimed_today(player), "next": next_page}
