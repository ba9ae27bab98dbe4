from django import template

from casino.accounts.models import Player
from wuerfelkrieg import duels
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.ui.news import OFFERED, counting_nav

register = template.Library()


@register.simple_tag
def with_duels(navs: list[Nav], user: Player) -> list[Nav]:
    """A place's navs, and one to a challenge or a result that waits for the user."""
    if not user.is_authenticated:
        return navs
    if not (news := list(duels.news_for(user).values_list("state", "table__slug"))):
        return navs
    # A result is told at any table, but a challenge is answered only at its own.
    _state, slug = max(news, key=lambda item: item[0] == OFFERED)
    return [*navs, counting_nav(len(news), slug)]
