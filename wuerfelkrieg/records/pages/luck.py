"""A player's wins and losses, and their gold over time."""

from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.timezone import localdate
from django.utils.translation import gettext as _

from casino import quick
from casino.accounts.models import Player
from casino.fragments import render
from wuerfelkrieg.formats import charts
from wuerfelkrieg.models import Table
from wuerfelkrieg.page import Visit
from wuerfelkrieg.records.models import ALL_TIME, Standing
from wuerfelkrieg.records.pages.reading import Reading

MOST_SAMPLES = 100


def read(visit: Visit, table: Table) -> Reading:
    player = visit.purse.player
    standing = quick.get(Standing, player_id=player.pk, period=ALL_TIME)
    chart = _chart(player)
    return Reading(render("wuerfelkrieg/records/luck.html", standing=standing, chart=chart))


def _chart(player: Player) -> SafeString:
    sampled = player.entries.filter(number__in=_evenly(player.last_entry)).order_by("number")
    entries = list(sampled.values_list("total", "made_at"))
    totals = [total for total, _made_at in entries]
    if player.is_linked:
        # Their purse lies on their server; we know only what the table has moved.
        name, caption, totals = _("Balance"), _("Won and lost at the dice"), [0, *totals]
    else:
        name, caption = _("Purse"), _("Your gold over time")
    if len(totals) < 2:
        return SafeString()
    first, last = (date_format(localdate(entries[end][1]), "SHORT_DATE_FORMAT") for end in (0, -1))
    return charts.line_chart({name: totals}, caption=caption, first_label=first, last_label=last)


def _evenly(last: int) -> set[int]:
    """Entry numbers from 1 to `last`: all of them, while they are few."""
    steps = MOST_SAMPLES - 1
    return {1 + (last - 1) * step // steps for step in range(steps + 1)}
