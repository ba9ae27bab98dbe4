"""Tells a player of challenges to them and of their duels' results, between matches."""

import re
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from wuerfelkrieg import duels
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.ui.rendering import Screen, Sign
from wuerfelkrieg.ui.visit import Visit

OFFERED = Duel.State.OFFERED


def to_show(visit: Visit, but_challenges_at: Table | None = None) -> list[Duel]:
    """Return a page of the results that the player has not seen, and the challenges to them."""
    if not duels.may_have_news(visit.purse.player):
        return []
    found = duels.news_for(visit.purse.player).select_related("table")
    if but_challenges_at:
        found = found.exclude(state=OFFERED, table=but_challenges_at)
    # Results first: a challenge stays until it is answered, and would keep them out.
    return list(found.order_by("-is_untold", "-is_untold_to_taker", "pk")[: visit.page_size])


def note_seen(visit: Visit) -> None:
    """Mark the results that a click names as read. Sending them is not enough: replies get lost."""
    if seen := visit.text("seen"):
        duels.mark_told(visit.purse.player, re.findall("[0-9]{1,18}", seen))


def with_news(visit: Visit, screen: Screen) -> Screen:
    """Add the nav and the sign for duels, and name the results on show in the screen's links."""
    if not (table := screen.table):
        return screen
    player = visit.purse.player
    told = [duel.pk for duel in screen.context.get("news", ()) if duel.state != OFFERED]
    screen, navs = replace(screen, seen="-".join(map(str, told))), list(screen.navs)
    count, slug = _waiting(visit, table, told)
    # Duels may have been switched off under a challenge, which can still be withdrawn.
    own = {"challenger_id": player.pk, "state": OFFERED.value, "table_id": table.pk}
    if count or table.allows_duels or Duel.objects.sql_select(**own):
        label, url = _("D?Duels"), address(op="duels", table=slug)
        nav = Nav(f"{label} ({count})" if count else label, url)
        navs.insert(next((at for at, each in enumerate(navs) if not each.url), len(navs)), nav)
        screen.sign = Sign(count, screen.onward(url)) if count else None
    screen.navs = [Nav(label, screen.onward(url)) for label, url in navs]
    screen.has_gold_in_challenge = screen.is_short_of_gold and bool(own_challenge(player))
    return screen


def own_challenge(player: Any) -> Duel | None:
    """Return a challenge of the player's whose stake the house still holds."""
    return Duel.objects.filter(challenger=player, state__in=Duel.LIVE).first()


def _waiting(visit: Visit, table: Table, told: list[int]) -> tuple[int, str]:
    """Count the challenges and the results not in `told`, and name the table to see them at."""
    player, news = visit.purse.player, []
    if duels.may_have_news(player):
        news = list(duels.news_for(player).exclude(pk__in=told).values_list("state", "table__slug"))
    waits_at = [slug for state, slug in news if state == OFFERED]
    is_elsewhere = waits_at and table.slug not in waits_at and not visit.has_gated_tables
    return len(news), waits_at[0] if is_elsewhere else table.slug
