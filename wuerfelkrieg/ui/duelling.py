"""The clicks and screens of duels, but for the match itself."""

from dataclasses import replace
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from wuerfelkrieg import duels, rules, typed
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Tally
from wuerfelkrieg.ui import screens
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

State = Duel.State
STYLESHEETS = ("wuerfelkrieg/duels.css",)


def challenge(visit: Visit, table: Table) -> Screen | None:
    """Like the other actions, it raises Refusal, and returns None to show the duels' page."""
    if "stake" not in visit.fields:
        return None
    amount, seal, word = visit.wager(table)
    duel = duels.challenge(visit.purse, table, amount, seal, word, _rival(visit))
    if duel.state == State.OFFERED:
        return None
    # It has no way back: only one more click can show that the stake has arrived.
    onward = address(op="duels", table=table.slug)
    actions = [Nav(_("P?Post the challenge"), onward)]
    return Screen(
        "posting.html", onward, {"duel": duel}, actions=actions, way_back=visit.way_back(table)
    )


def take(visit: Visit, table: Table) -> Screen:
    duel, word = _named_duel(visit), typed.lucky_word(visit.fields.get("word", ""))
    if duel.table_id != table.pk:
        raise Refusal(_("That challenge lies on another table."))
    return screens.match_screen(
        visit.purse, duels.take(visit.purse, duel, word, visit.way_back(table))
    )


def withdraw(visit: Visit, table: Table) -> None:
    duels.give_back(_named_duel(visit, challenger_id=visit.purse.player.pk), State.WITHDRAWN)
    visit.purse.refresh()


def decline(visit: Visit, table: Table) -> None:
    duels.give_back(_named_duel(visit, rival_id=visit.purse.player.pk), State.DECLINED)


ACTIONS = {"challenge": challenge, "take": take, "withdraw": withdraw, "decline": decline}


def news(visit: Visit) -> list[Duel]:
    """Challenges to the player, and how their own have ended since they last looked."""
    player = visit.purse.player
    untold = Q(challenger=player, is_untold=True) | Q(rival=player, is_untold_to_taker=True)
    found = duels.with_players().filter(untold | Q(rival=player, state=State.OFFERED))
    # Results first: a challenge stays until it is answered, and would keep them out.
    found = found.select_related("table").order_by("-is_untold", "-is_untold_to_taker", "pk")
    shown = list(found[: visit.page_size])
    if told := [duel.pk for duel in shown if duel.state != State.OFFERED]:
        Duel.objects.filter(pk__in=told, challenger=player).update(is_untold=False)
        Duel.objects.filter(pk__in=told, rival=player).update(is_untold_to_taker=False)
    return shown


def overview(visit: Visit, table: Table) -> Screen:
    purse, player, size = visit.purse, visit.purse.player, visit.page_size
    stakes = screens.stakes_at(purse, table, rules.duel_percent(table.payout_percent))
    offer, notice = screens.offer_at(
        purse, table, stakes, visit.fields.get("word", ""), "challenge"
    )
    if not table.allows_duels:
        offer, notice = None, _("There are no duels at this table.")
    circle = duels.with_players().filter(circle=purse.circle)
    offered = circle.filter(state=State.OFFERED, table=table).exclude(challenger=player)
    recent = news(visit)
    invited = [duel for duel in recent if duel.state == State.OFFERED and duel.table == table]
    theirs = Q(challenger=player) | Q(rival=player)
    # Without a condition of the host's, `Q() | theirs` would mean only theirs.
    public = Q(pk__gt=0) & visit.who_ranks("challenger") & visit.who_ranks("rival")
    context = {
        "table": table,
        "offer": offer,
        "typed": {
            name: visit.fields.get(name, "")[: typed.LONGEST_FIELD] for name in ("stake", "rival")
        },
        "purse": purse,
        "news": [duel for duel in recent if duel not in invited],
        "to_take": [*invited, *offered.filter(rival=None).order_by("moved_at")[: 2 * size]],
        "own": duels.with_players().filter(challenger=player, state__in=Duel.LIVE).order_by("pk"),
        "results": circle.filter(public | theirs, state=State.PLAYED).order_by("-moved_at")[:size],
    }
    here = address(op="duels", table=table.slug)
    return Screen("duels.html", here, context, notice=notice, stylesheets=STYLESHEETS)


def watch(visit: Visit, table: Table) -> Screen:
    """A played duel again, up to the round that the click names."""
    if not (match := visit.finished_match(duel=visit.number("duel") or 0)):
        return replace(overview(visit, table), notice=_no_such_duel(), is_not_found=True)

    def up_to(number: int) -> str:
        return address(op="duel", table=table.slug, duel=visit.fields["duel"], round=number)

    shown, last = visit.number("round") or 1, len(match.rounds)
    if shown >= last:
        # Its own table may be gated, so every way leads on from this one.
        match.current_table, match.way_back = table, visit.way_back(table)
        return replace(screens.match_screen(visit.purse, match), address=up_to(last))
    rounds = match.rounds[:shown]
    return Screen(
        "match.html",
        up_to(shown),
        {"match": match, "rounds": rounds, "tally": Tally.of(rounds)},
        actions=[Nav(_("N?Next round"), up_to(shown + 1)), Nav(_("E?To the end"), up_to(last))],
    )


def _named_duel(visit: Visit, **equal: Any) -> Duel:
    duels_here = duels.with_players().filter(circle=visit.purse.circle, **equal)
    if duel := duels_here.filter(pk=visit.number("duel") or 0).first():
        return duel
    raise Refusal(_no_such_duel())


def _rival(visit: Visit) -> Any:
    player = visit.purse.player
    if "after" in visit.fields:
        last = duels.of(player).filter(pk=visit.number("after") or 0).first()
        if not (last and last.challenger and last.rival):
            raise Refusal(_("That player cannot come to this table."))
        return last.rival if last.challenger_id == player.pk else last.challenger
    if not (name := tidy(typed.limited(visit.fields.get("rival", "")))):
        return None
    if name.isprintable() and (rival := visit.player_named(name)):
        return rival
    raise Refusal(_("Nobody called “%(name)s” is known at this table.") % {"name": name})


def _no_such_duel() -> str:
    return _("You have no duel with that number.")
