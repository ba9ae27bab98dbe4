"""An admin looks up a player's statement or a match, calls off a challenge, or hides a player."""

import re

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from casino.accounts.search import name_starts_with
from casino.bridge import movements
from casino.bridge.managing import pages, tables
from casino.bridge.models import Identity, with_gold
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg import duels, typed
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui.rendering import Screen

MOST_PLAYERS = 10
LINES_A_PAGE = 20


def look_up(visit: LinkedVisit, table: Table) -> Screen:
    """Show the match or duel with the number typed, or else the statement of the player named."""
    term = tidy(visit.fields.get("q", "")[: typed.LONGEST_FIELD].replace("\0", ""))
    identities = visit.purse.call.server.identities.select_related("player").order_by("-pk")
    matches, challenges = _numbered(visit, term)
    sides = [
        *matches.values_list("player", "duel__challenger"),
        *challenges.values_list("challenger"),
    ]
    found = identities.filter(pk__in=[pk for side in sides for pk in side])
    players = list(with_gold(found or _called(visit, identities, term))[:MOST_PLAYERS])

    lines = []
    if len(players) == 1 and not sides:
        player = players[0].player
        head = min(visit.number("before") or player.last_entry + 1, player.last_entry + 1) - 1
        page = player.entries.filter(number__range=(head - LINES_A_PAGE + 1, head))
        lines = [movements.with_match(entry) for entry in page.order_by("-number")]
        challenges = duels.with_players().filter(challenger=player, state__in=Duel.LIVE)

    nothing = _("No player, match or duel of this server is called “%(name)s”.") % {"name": term}
    return pages.screen(
        "petition",
        table,
        nothing if term and not players else "",
        term=term,
        players=players,
        matches=matches.select_related("player"),
        challenges=challenges.order_by("-pk"),
        lines=lines,
        lines_a_page=LINES_A_PAGE,
    )


def call_off(visit: LinkedVisit, table: Table) -> Screen:
    ours = duels.with_players().filter(circle=visit.purse.circle)
    if not (duel := ours.filter(pk=visit.number("duel")).first()):
        return tables.manage(visit, table, _("This server has no such duel."))
    try:
        duels.give_back(duel, Duel.State.VOID)
    except Refusal as refusal:
        return tables.manage(visit, table, str(refusal))
    pages.record(visit, duel, gettext_noop("called off"))
    visit.purse.refresh()
    done = _("The challenge is called off. Its stake goes back at the player's next visit.")
    return tables.manage(visit, table, done)


def hide(visit: LinkedVisit, table: Table) -> Screen:
    is_hidden = visit.fields["op"] == "hide"
    chosen = visit.purse.call.server.identities.filter(pk=visit.number("player"))
    if chosen.exclude(is_hidden=is_hidden).update(is_hidden=is_hidden):
        hidden = gettext_noop("Hide from the hall of fame")
        shown = gettext_noop("Stop hiding from the hall of fame")
        pages.record(visit, chosen.get().player, hidden if is_hidden else shown)
    return look_up(visit, table)


def _numbered(visit: LinkedVisit, term: str) -> tuple[QuerySet[Match], QuerySet[Duel]]:
    """Find the matches and unplayed duels that a text such as “Partie 3”, or just “3”, names."""
    if named := typed.match_or_duel(term):
        is_duel, number = named
        match, duel = (Q(pk=0), number) if is_duel else (Q(pk=number), 0)
    else:
        duel = int(term) if re.fullmatch("[0-9]{1,18}", term) else 0
        match = Q(pk=duel, duel=None)
    ours = Match.objects.filter(table__placement__server=visit.purse.circle)
    unplayed = duels.with_players().filter(circle=visit.purse.circle, match=None)
    return ours.filter(match | Q(duel=duel)), unplayed.filter(pk=duel)


def _called(visit: LinkedVisit, identities: QuerySet[Identity], term: str) -> QuerySet[Identity]:
    """Find players by a link, by the start of a login, or by the name that the game shows."""
    if not term:
        return identities.filter(pk=visit.number("player"))
    for start in f"{term}@", term:
        if alike := identities.filter(name_starts_with(start, "player__login_key")):
            return alike
    try:
        player = visit.player_named(term)
    except Refusal:
        player = None
    return identities.filter(pk=player.pk if player else 0)
