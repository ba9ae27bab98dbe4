"""The players' pages beside the table, from the rules to the check of the dice. They only read."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, chain
from operator import attrgetter
from typing import Any

from django.db.models import Count, F, Q, prefetch_related_objects
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from wuerfelkrieg import dice, duels, rules, typed
from wuerfelkrieg.formats import charts
from wuerfelkrieg.formats.days import day_of
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.records import odds
from wuerfelkrieg.records.models import ALL_TIME, RANKED_BY, Standing
from wuerfelkrieg.records.rankings import Place, standings, top_ten
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui.menu import Item
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Chart, Visit

# rules.html describes this very round in words.
WORKED_ROUND = rules.Round(player=(3, 6, 4), opponent=(4, 1, 5))
MOST_RIVALS = 30
DUELS_SEARCHED = 50
MATCHES_CHARTED = 100
SEED_LENGTH = 64


def rules_and_odds(visit: Visit, table: Table) -> Screen:
    return _screen(
        "rules",
        table,
        worked_round=WORKED_ROUND,
        odds=odds,
        Verdict=rules.Verdict,
        # An open match keeps its own terms, which its page shows.
        shows_terms=Match.objects.open_for(visit.purse.player) is None,
        duel_percent=rules.duel_percent(table.payout_percent),
        edge=float(100 * rules.house_edge(table.payout_percent)),
    )


def my_matches(visit: Visit, table: Table) -> Screen:
    """List the player's matches, newest first. It pages by a neighbouring match, not an offset."""
    player, size = visit.purse.player, visit.page_size
    side = "after" if "after" in visit.fields else "before"
    edge = visit.finished_match(pk=visit.number(side))

    found = _nearest(player, edge, side, size)
    if edge and (not found or (side == "after" and len(found) <= size)):
        # Past either end lies the first page, which is always a full one.
        edge, found = None, _nearest(player, None, side, size)
    shown, has_more = found[:size], len(found) > size
    if edge and side == "after":
        shown.reverse()

    prefetch_related_objects(shown, "table")
    return _screen(
        "matches",
        table,
        {side: edge.pk} if edge else {},
        matches=shown,
        has_newer=bool(edge),
        has_older=has_more,
        scores=_scores(player),
    )


def _nearest(player: Any, edge: Match | None, side: str, size: int) -> list[Any]:
    """Return up to `size + 1` matches before or after the match `edge`, or else the newest.

    Each has a `listed_at`, which for the challenger of a duel is its end.
    """
    # Two queries, so that each has its index.
    rolled = Match.objects.filter(player=player).exclude(state=Match.State.OPEN)
    rolled = rolled.annotate(listed_at=F("opened_at"))
    challenged = Match.objects.filter(duel__challenger=player, duel__state=Duel.State.PLAYED)
    challenged = challenged.annotate(listed_at=F("duel__moved_at")).select_related("player")
    is_upwards, beyond = bool(edge) and side == "after", Q()
    if edge:
        at = edge.duel.moved_at if edge.duel and edge.player_id != player.pk else edge.opened_at
        if is_upwards:
            beyond = Q(listed_at__gte=at) & ~Q(listed_at=at, pk__lte=edge.pk)
        else:
            beyond = Q(listed_at__lte=at) & ~Q(listed_at=at, pk__gte=edge.pk)
    order = ("listed_at", "pk") if is_upwards else ("-listed_at", "-pk")
    both = (matches.filter(beyond).order_by(*order)[: size + 1] for matches in (rolled, challenged))
    found = sorted(chain(*both), key=attrgetter("listed_at", "pk"), reverse=not is_upwards)
    return [duels.seen_by(player, match) for match in found[: size + 1]]


def _scores(player: Any) -> list[tuple[Any, int, int]]:
    """Return the player's latest rivals, each with the duels won and lost against them."""
    sides = [("challenger", "rival", True), ("rival", "challenger", False)]
    played = Duel.objects.filter(state=Duel.State.PLAYED)
    latest: list[tuple[Any, ...]] = []
    for own, other, _wins_if in sides:
        met = played.filter(Q((own, player))).exclude(Q((other, None))).order_by("-moved_at")
        latest += met.values_list("moved_at", other)[:DUELS_SEARCHED]
    rivals = list(dict.fromkeys(key for _at, key in sorted(latest, reverse=True)))[:MOST_RIVALS]
    score: Counter[tuple[Any, bool]] = Counter()
    for own, other, wins_if in sides:
        met = played.filter(Q((own, player), (f"{other}__in", rivals)))
        for key, outcome, count in met.values_list(other, "challenger_won").annotate(Count("pk")):
            score[key, outcome == wins_if] += count
    players = all_players().in_bulk(rivals)
    return [(players.get(key), score[key, True], score[key, False]) for key in rivals]


def gold_and_luck(visit: Visit, table: Table) -> Screen:
    player = visit.purse.player
    standing = Standing.objects.filter(player=player, period=ALL_TIME).first()
    played = Duel.objects.filter(state=Duel.State.PLAYED)
    duels = played.filter(challenger=player).count() + played.filter(rival=player).count()
    chart = _drawn(visit.chart() or _chart_of_latest_matches(visit))
    return _screen("luck", table, standing=standing, duels=duels, chart=chart)


def _chart_of_latest_matches(visit: Visit) -> Chart:
    matches = _nearest(visit.purse.player, None, "before", MATCHES_CHARTED - 1)[::-1]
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


def hall_of_fame(visit: Visit, table: Table) -> Screen:
    """Rank the players of the visitor's circle, and add the visitor's own line below the best."""
    player, circle = visit.purse.player, visit.purse.circle
    this_week = visit.fields.get("period") != "all"
    own = standings(circle, this_week=this_week).filter(player=player).first()
    rankings = {
        by: top_ten(by, this_week=this_week, circle=circle, among=visit.who_ranks())
        for by in RANKED_BY
    }
    for by, places in rankings.items():
        if own and places and all(place.player != player for place in places):
            places.append(Place(None, player, getattr(own, by)))
    query = {} if this_week else {"period": "all"}
    return _screen("fame", table, query, rankings=rankings, this_week=this_week, player=player)


def check_dice(visit: Visit, table: Table) -> Screen:
    """Throw a finished match again. The click names its number, or posts its seed and word."""
    form = _screen("check", table, match=None, seed=visit.text("seed"), word=visit.text("word"))
    if "match" in visit.fields:
        if match := visit.finished_match(pk=visit.number("match")):
            return _thrown_again(visit, table, match)
        return replace(form, notice=_("You have no match with that number."), is_not_found=True)
    if "seed" not in visit.fields:
        return form
    try:
        return _thrown_again(visit, table, _typed_match(visit))
    except Refusal as refusal:
        return replace(form, notice=str(refusal))


def _typed_match(visit: Visit) -> Match:
    seed = _seed(visit.fields["seed"])
    word = typed.lucky_word(visit.fields.get("word", ""), typed.LONGEST_DUEL_WORD)
    if visit.finished_match(seed_hash=seed):
        raise Refusal(_("That is the seal of one of your matches. Enter its seed instead."))
    if not (match := visit.finished_match(seed_hash=dice.seed_hash(seed))):
        raise Refusal(_("That seed belongs to none of your matches. Is there a slip in it?"))
    if match.word != word and match.duel_id:
        message = _("A duel joins both lucky words with a plus. Enter “%(word)s”.")
        raise Refusal(message % {"word": match.word})
    if match.word != word:
        raise Refusal(_("You played this seed with another lucky word."))
    return match


def _seed(text: str) -> str:
    seed = tidy(typed.limited(text)).replace(" ", "").lower()
    if stray := re.search("[^0-9a-f]", seed):
        message = _("A seed holds only 0 to 9 and a to f, and no “%(character)s”.")
        raise Refusal(message % {"character": stray[0]})
    if len(seed) != SEED_LENGTH:
        message = _("A seed has %(due)d characters, and this one has %(found)d.")
        raise Refusal(message % {"due": SEED_LENGTH, "found": len(seed)})
    return seed


def _thrown_again(visit: Visit, table: Table, match: Match) -> Screen:
    rounds = dice.whole_match(match.seed, match.word)
    if is_challenger := match.player_id != visit.purse.player.pk:
        rounds = [played.mirrored for played in rounds]
    if was_cut_short := match.state in (Match.State.FORFEITED, Match.State.VOID):
        rounds = rounds[: len(match.rounds)]
    return _screen(
        "check",
        table,
        {"match": match.pk},
        match=match,
        seed=match.seed,
        word=match.word,
        seal=dice.seed_hash(match.seed),
        rounds=rounds,
        tally=match.tally_of(rounds),
        was_cut_short=was_cut_short,
        is_challenger=is_challenger,
    )


def _screen(
    op: str, table: Table, query: Mapping[str, str | int] | None = None, /, **context: object
) -> Screen:
    """Build a records page from the template named `op`. `query` is the rest of its address."""
    return Screen(
        f"records/{op}.html",
        address(op=op, table=table.slug, **query or {}),
        {"table": table, **context},
        stylesheets=("wuerfelkrieg/records.css",),
    )


ITEMS = {
    "rules": Item(gettext_lazy("O?Rules and odds"), rules_and_odds, is_open_in_match=True),
    "matches": Item(gettext_lazy("M?My matches"), my_matches),
    "luck": Item(gettext_lazy("G?My gold and luck"), gold_and_luck),
    "fame": Item(gettext_lazy("H?Hall of fame"), hall_of_fame),
    "check": Item(gettext_lazy("C?Check the dice"), check_dice),
}
