"""Tells a player of their duels, wherever they are between matches."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from wuerfelkrieg import duels, typed
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

OFFERED = Duel.State.OFFERED


def to_show(visit: Visit, but_challenges_at: Table | None = None) -> list[Duel]:
    if not duels.may_have_news(visit.purse.player):
        return []
    found = duels.news_for(visit.purse.player).select_related("table")
    if but_challenges_at:
        found = found.exclude(state=OFFERED, table=but_challenges_at)
    # Results first: a challenge stays until it is answered, and would keep them out.
    return list(found.order_by("-is_untold", "-is_untold_to_taker", "pk")[: visit.page_size])


def note_seen(visit: Visit) -> None:
    """A reply may get lost, so only a click on the page that told of an end shows it was seen."""
    if seen := visit.fields.get("seen"):
        duels.mark_told(visit.purse.player, re.findall("[0-9]{1,18}", seen[: typed.LONGEST_FIELD]))


def marked(visit: Visit, screen: Screen) -> Screen:
    """With the nav to the duels, and with what it tells noted in its addresses."""
    if not (table := screen.table):
        return screen
    told = [duel.pk for duel in screen.context.get("news", ()) if duel.state != OFFERED]
    screen, navs = replace(screen, seen="-".join(map(str, told))), list(screen.navs)
    # As a link in the news, a second tap would meet the stake that has taken its place.
    dismiss = Nav(_("Mark as read"), screen.address) if told else None
    first_heading = next((at for at, nav in enumerate(navs) if not nav.url), len(navs))
    navs[first_heading:first_heading] = filter(None, [_nav(visit, table, told), dismiss])
    screen.navs = [Nav(label, screen.onward(url)) for label, url in navs]
    return screen


def counting_nav(count: int, slug: str) -> Nav:
    label = _("D?Duels")
    return Nav(f"{label} ({count})" if count else label, address(op="duels", table=slug))


def _nav(visit: Visit, table: Table, told: list[int]) -> Nav | None:
    player, news = visit.purse.player, []
    if duels.may_have_news(player):
        news = list(duels.news_for(player).exclude(pk__in=told).values_list("state", "table__slug"))
    waits_at = [slug for state, slug in news if state == OFFERED]
    if waits_at and table.slug not in waits_at and not visit.has_gated_tables:
        return counting_nav(len(news), waits_at[0])
    # Duels may have been switched off under a challenge, which can still be withdrawn.
    own = {"challenger_id": player.pk, "state": OFFERED.value, "table_id": table.pk}
    if news or table.allows_duels or Duel.objects.sql_select(**own):
        return counting_nav(len(news), table.slug)
    return None
