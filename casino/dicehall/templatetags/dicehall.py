from django import template

from casino.accounts.models import Player
from wuerfelkrieg import duels
from wuerfelkrieg.links import address
from wuerfelkrieg.ui.news import OFFERED, own_challenge
from wuerfelkrieg.ui.rendering import Sign

register = template.Library()
register.simple_tag(own_challenge)


@register.simple_tag
def duels_sign(user: Player) -> Sign | None:
    """Return the link "Duels (1)" for a place's page, if a challenge or a result waits."""
    if not (news := list(duels.news_for(user).values_list("state", "table__slug"))):
        return None
    # A result is told at any table, but a challenge is answered only at its own.
    _state, slug = max(news, key=lambda item: item[0] == OFFERED)
    return Sign(len(news), address(op="duels", table=slug))
