"""The duels' page and its actions, and the replay of a duel. `flow` has the match itself."""

from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from wuerfelkrieg import duels, typed
from wuerfelkrieg.formats.colours import to_plain
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui import news, screens
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

State = Duel.State
STYLESHEETS = ("wuerfelkrieg/duels.css",)
LAST_PAGE = 10**6


def challenge(visit: Visit, table: Table) -> Screen | str:
    """Post a challenge or a rematch. Each action returns a screen, or a notice for `overview`."""
    if "stake" not in visit.fields:
        return ""
    purse, wager = visit.purse, visit.wager(table)
    if "after" in visit.fields:
        if not (last := duels.of(purse.player).filter(pk=visit.number("after")).first()):
            raise Refusal(_no_such_duel())
        duel = duels.rematch(purse, last, table, *wager, visit.way_back(table))
    else:
        duel = duels.challenge(purse, table, *wager, _rival(visit))
    if isinstance(duel, Match):
        return screens.match_screen(purse, duel)
    if duel.state == State.OFFERED:
        return ""
    # Inside LoGD, only the next click proves that the stake was paid, so ask for one.
    onward = address(op="duels", table=table.slug)
    actions = [Nav(_("P?Post the challenge"), onward)]
    context = {"duel": duel, "note": visit.challenge_note()}
    return Screen("posting.html", onward, context, actions=actions, way_back=visit.way_back(table))


def take(visit: Visit, table: Table) -> Screen:
    duel, word = _named_duel(visit), typed.lucky_word(visit.fields.get("word", ""))
    if duel.table_id != table.pk:
        raise Refusal(_("That challenge lies on another table."))
    return screens.match_screen(
        visit.purse, duels.take(visit.purse, duel, word, visit.way_back(table))
    )


def withdraw(visit: Visit, table: Table) -> str:
    duel = _named_duel(visit, challenger_id=visit.purse.player.pk)
    duels.give_back(duel, State.WITHDRAWN)
    visit.purse.refresh()
    message = _("You take your challenge down. Your %(stake)s gold came back.")
    return message % {"stake": grouped(duel.stake)}


def decline(visit: Visit, table: Table) -> str:
    duel = _named_duel(visit, rival_id=visit.purse.player.pk)
    duels.give_back(duel, State.DECLINED)
    message = _("You decline. %(name)s cannot challenge you for 24 hours.")
    return message % {"name": to_plain(duels.name_of(duel.challenger))}


ACTIONS = {"challenge": challenge, "take": take, "withdraw": withdraw, "decline": decline}


def overview(visit: Visit, table: Table) -> Screen:
    """Build the duels' page: the form for a challenge, the board, and recent results."""
    purse, player, size = visit.purse, visit.purse.player, visit.page_size
    stakes = screens.stakes_at(purse, table, is_duel=True)
    offer, notice = screens.offer_at(purse, table, stakes, visit.text("word"), "challenge")
    if not table.allows_duels:
        offer, notice = None, _("There are no duels at this table.")
    circle = duels.with_players().filter(circle=purse.circle)
    theirs = Q(challenger=player) | Q(rival=player)
    # Without a condition of the host's, `Q() | theirs` would mean only theirs.
    public = Q(pk__gt=0) & visit.who_ranks("challenger") & visit.who_ranks("rival")
    context = {
        "table": table,
        "offer": offer,
        "visit": visit,
        "news": news.to_show(visit, but_challenges_at=table),
        **_board(visit, table, stakes),
        "own": duels.with_players()
        .filter(challenger=player, state__in=Duel.LIVE)
        .order_by("opened_at"),
        "results": circle.filter(public | theirs, state=State.PLAYED).order_by("-moved_at")[:size],
    }
    here = address(op="duels", table=table.slug)
    buttons = [_("L?Challenge"), _("I?Decline"), _("W?Withdraw")]
    screen = Screen("duels.html", here, context, buttons=buttons, stylesheets=STYLESHEETS)
    return replace(screen, notice=notice, is_short_of_gold=not stakes[0].is_affordable)


def _board(visit: Visit, table: Table, stakes: list[screens.Stake]) -> dict[str, Any]:
    """List a page of the challenges to the player, and a page of those that are open to all."""
    purse, page = visit.purse, min(visit.number("page") or 1, LAST_PAGE)
    barred = [stake.amount for stake in stakes if stake.why_out_of_reach]
    offered = (
        Duel.objects.filter(circle=purse.circle, state=State.OFFERED, table=table)
        .exclude(challenger=purse.player)
        .alias(is_beyond_reach=Q(stake__gt=max(purse.gold, 0)) | Q(stake__in=barred))
        .order_by("is_beyond_reach", "moved_at", "pk")
        .prefetch_related("challenger")
    )
    to_take, has_more = [], False
    if table.allows_duels and table.is_open:
        for rival, size in (purse.player, visit.page_size), (None, 2 * visit.page_size):
            found = list(offered.filter(rival=rival)[(page - 1) * size : page * size + 1])
            to_take += found[:size]
            has_more |= len(found) > size
    return {"to_take": to_take, "page": page, "has_more": has_more}


def watch(visit: Visit, table: Table) -> Screen:
    """Replay a finished duel, up to the round that the click names."""
    if not (match := visit.finished_match(duel=visit.number("duel"))):
        return replace(overview(visit, table), notice=_no_such_duel(), is_not_found=True)

    def up_to(number: int) -> str:
        return address(op="duel", table=table.slug, duel=visit.fields["duel"], round=number)

    shown, last = visit.number("round") or 1, len(match.rounds)
    if shown >= last:
        # Lead on from this table, since the player may have no access to the duel's own.
        match.current_table, match.way_back = table, visit.way_back(table)
        return replace(screens.match_screen(visit.purse, match), address=up_to(last))
    rounds = match.rounds[:shown]
    return Screen(
        "match.html",
        up_to(shown),
        {"match": match, "rounds": rounds, "tally": match.tally_of(rounds)},
        actions=[Nav(_("N?Next round"), up_to(shown + 1)), Nav(_("E?To the end"), up_to(last))],
    )


def _named_duel(visit: Visit, **equal: Any) -> Duel:
    duels_here = duels.with_players().filter(circle=visit.purse.circle, **equal)
    if duel := duels_here.filter(pk=visit.number("duel")).first():
        return duel
    raise Refusal(_no_such_duel())


def _rival(visit: Visit) -> Any:
    if not (name := tidy(typed.limited(visit.fields.get("rival", "")))):
        return None
    if name.isprintable() and (rival := visit.player_named(name)):
        return rival
    message = _("Nobody called “%(name)s” is known at this table. Type the name with any title.")
    raise Refusal(message % {"name": name})


def _no_such_duel() -> str:
    return _("You have no duel with that number.")
