"""The page with a player's wins and losses, and their gold over time."""

from itertools import accumulate

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from wuerfelkrieg.formats import charts
from wuerfelkrieg.formats.days import day_of
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.records.models import ALL_TIME, Standing
from wuerfelkrieg.records.screens.building import page
from wuerfelkrieg.records.screens.matches import nearest
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Chart, Visit

MATCHES_CHARTED = 100


def gold_and_luck(visit: Visit, table: Table) -> Screen:
    player = visit.purse.player
    standing = Standing.objects.filter(player=player, period=ALL_TIME).first()
    played = Duel.objects.filter(state=Duel.State.PLAYED)
    duels = played.filter(challenger=player).count() + played.filter(rival=player).count()
    chart = _drawn(visit.chart() or _chart_of_latest_matches(visit))
    return page("luck", table, standing=standing, duels=duels, chart=chart)


def _chart_of_latest_matches(visit: Visit) -> Chart:
    matches = nearest(visit.purse.player, None, "before", MATCHES_CHARTED - 1)[::-1]
    moments = [match.listed_at for match in matches[:1] + matches]
    totals = accumulate((match.winnings for match in matches), initial=0)
    points = list(zip(moments, totals, strict=False))
    return Chart(_("Won and lost in your latest matches"), _("Balance"), points)


def _drawn(chart: Chart) -> str:
    if len(chart.points) < 2:
        return ""
    moments, values = zip(*chart.points, strict=True)
    first, last = (date_format(day_of(moments[end]), "SHORT_DATE_FORMAT") for end in (0, -1))
    return charts.line_chart(
        {chart.name: values}, caption=chart.caption, first_label=first, last_label=last
    )
