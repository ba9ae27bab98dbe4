"""What became of a player's gold, and the two things that an admin can do about a player."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from casino.accounts.search import name_starts_with
from casino.bridge import standing
from casino.bridge.managing import pages, tables
from casino.bridge.models import Identity
from casino.bridge.visit import LinkedVisit
from wuerfelkrieg import duels, typed
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui.rendering import Screen

MOST_PLAYERS = 10
MOST_MATCHES = 15


def look_up(visit: LinkedVisit, table: Table) -> Screen:
    term = tidy(visit.fields.get("q", "")[: typed.LONGEST_FIELD].replace("\0", ""))
    identities = visit.purse.call.server.identities.select_related("player").order_by("-pk")
    matches = Match.objects.filter(table__placement__server=visit.purse.circle)
    unplayed = duels.with_players().filter(circle=visit.purse.circle, match=None)

    if named := typed.match_or_duel(term):
        is_duel, number = named
        matches = matches.filter(Q(duel=number) if is_duel else Q(pk=number))
        unplayed = unplayed.filter(pk=number if is_duel else 0)
        sides = [
            *matches.values_list("player", "duel__challenger"),
            *unplayed.values_list("challenger"),
        ]
        found = identities.filter(pk__in=[pk for side in sides for pk in side])
    else:
        found = _called(visit, identities, term)
        player = found[0].pk if len(found) == 1 else 0
        challenged = Duel.objects.filter(challenger=player).order_by("-pk")[:MOST_MATCHES]
        own = Match.objects.filter(player=player).order_by("-opened_at")[:MOST_MATCHES]
        # Lists, since MariaDB takes no LIMIT in a subquery.
        matches = matches.filter(Q(pk__in=[one.pk for one in own]) | Q(duel__in=list(challenged)))
        unplayed = unplayed.filter(pk__in=[duel.pk for duel in challenged])

    players = list(standing.with_gold(found)[:MOST_PLAYERS])
    nothing = _("No player, match or duel of this server is called “%(name)s”.") % {"name": term}
    return pages.screen(
        "petition",
        table,
        nothing if term and not players else "",
        term=term,
        players=players,
        matches=[
            (side, duels.seen_by(side, match) if side else match)
            for match in matches.select_related("player").order_by("-pk")[:MOST_MATCHES]
            for side in [match.player if named else players[0].player]
        ],
        challenges=unplayed.order_by("-pk"),
    )


def call_off(visit: LinkedVisit, table: Table) -> Screen:
    ours = duels.with_players().filter(circle=visit.purse.circle)
    if not (duel := ours.filter(pk=visit.number("duel") or 0).first()):
        return tables.manage(visit, table, _("This server has no such duel."))
    try:
        duels.give_back(duel, Duel.State.VOID)
    except Refusal as refusal:
        return tables.manage(visit, table, str(refusal))
    pages.record(visit, duel, str(Duel.State.VOID.label))
    visit.purse.refresh()
    done = _("The challenge is called off. Its stake goes back at the player's next visit.")
    return tables.manage(visit, table, done)


def hide(visit: LinkedVisit, table: Table) -> Screen:
    is_hidden = visit.fields["op"] == "hide"
    chosen = visit.purse.call.server.identities.filter(pk=visit.number("player") or 0)
    if chosen.exclude(is_hidden=is_hidden).update(is_hidden=is_hidden):
        what = (
            _("Hide from the hall of fame") if is_hidden else _("Stop hiding from the hall of fame")
        )
        pages.record(visit, chosen.get().player, what)
    return look_up(visit, table)


def _called(visit: LinkedVisit, identities: QuerySet[Identity], term: str) -> QuerySet[Identity]:
    """By a link, by the start of a login, or by the name that the game shows."""
    if not term:
        return identities.filter(pk=visit.number("player") or 0)
    for start in f"{term}@", term:
        if alike := identities.filter(name_starts_with(start, "player__login_key")):
            return alike
    try:
        player = visit.player_named(term)
    except Refusal:
        player = None
    return identities.filter(pk=player.pk if player else 0)
