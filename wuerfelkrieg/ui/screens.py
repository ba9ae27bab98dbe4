"""Builds the screens of the table, of a match under way, and of its result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from wuerfelkrieg import duels, seeds
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.wager import Terms
from wuerfelkrieg.purses import Purse
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.stakes import check_admitted
from wuerfelkrieg.ui import menu
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit


class Stake(NamedTuple):
    terms: Terms
    is_affordable: bool
    why_out_of_reach: str

    @property
    def amount(self) -> int:
        return self.terms.stake


class Offer(NamedTuple):
    """The form that takes a stake. It posts `stake`, `hash`, `pays` and `word` to its address."""

    address: str
    stakes: Sequence[Stake]
    payout_percent: int
    seed_hash: str
    word: str


def table_screen(visit: Visit, table: Table, news: Sequence[Any]) -> Screen:
    """Build the table's page: the welcome, and the stakes to choose from."""
    stakes, way_back = stakes_at(visit.purse, table), visit.way_back(table)
    offer, notice = offer_at(visit.purse, table, stakes, visit.text("word"))
    return Screen(
        "table.html",
        table.address,
        {"table": table, "offer": offer, "news": news, "visit": visit},
        navs=[back(way_back), *menu.navs(table)],
        way_back=way_back,
        notice=notice,
        is_short_of_gold=not stakes[0].is_affordable,
        table=table,
    )


def match_screen(purse: Purse, match: Match) -> Screen:
    return _under_way(match) if match.is_open else _result(purse, match)


def dead_end(way_back: str, notice: str) -> Screen:
    return Screen("screen.html", address(), navs=[back(way_back)], way_back=way_back, notice=notice)


def back(way_back: str) -> Nav:
    return Nav(_("B?Back"), way_back)


def stakes_at(purse: Purse, table: Table, *, is_duel: bool = False) -> list[Stake]:
    gold = purse.gold
    return [
        Stake(
            table.terms(amount, is_duel=is_duel),
            is_affordable=amount <= gold,
            why_out_of_reach=purse.why_out_of_reach(table, amount),
        )
        for amount in table.offered_stakes
    ]


def _under_way(match: Match) -> Screen:
    """Build the page of an open match. It has no "Back": the way out is to finish the match."""
    rounds = match.rounds
    state = {"match": match.pk, "round": len(rounds) + 1}
    return Screen(
        "match.html",
        match.address,
        {"match": match, "rounds": rounds, "tally": match.tally},
        navs=menu.navs(None),
        way_back=match.way_back,
        actions=[
            Nav(_("R?Roll"), address(op="roll", **state)),
            Nav(_("E?Roll to the end"), address(op="finish", **state)),
        ],
    )


def _result(purse: Purse, match: Match) -> Screen:
    table = match.current_table
    screen = Screen(
        "result.html",
        match.address,
        {
            "match": match,
            "rounds": match.rounds,
            "tally": match.tally,
            "table": table,
            "can_check": "check" in menu.ITEMS,
        },
        navs=[Nav(_("T?To the table"), table.address), back(match.way_back), *menu.navs(table)],
        way_back=match.way_back,
        table=table,
    )
    if match.duel:
        _offer_rematch(screen, purse, match.duel, table)
    else:
        _offer_again(screen, purse, match)
    return screen


def _offer_again(screen: Screen, purse: Purse, match: Match) -> None:
    table = match.current_table
    stakes = stakes_at(purse, table)
    # "Play again" names no payout, so it is offered only on the very same terms.
    same = [stake for stake in stakes if stake == Stake(match.terms, True, "")]
    screen.context["offer"], screen.notice = offer_at(purse, table, same or stakes, match.word)
    screen.is_short_of_gold = not stakes[0].is_affordable
    if same and not screen.notice:
        again = _("A?Again for %(stake)s gold") % {"stake": grouped(match.stake)}
        screen.buttons = [again, _("S?Change the stake")]


def _offer_rematch(screen: Screen, purse: Purse, duel: Duel, table: Table) -> None:
    offer, same = None, Stake(duel.terms._replace(table_id=table.pk), True, "")
    asked = duels.rematch_of(duel)
    is_theirs = asked and asked.state == Duel.State.OFFERED and asked.rival == purse.player
    stakes = stakes_at(purse, table, is_duel=True)
    has_both = duel.challenger_id is not None and duel.rival_id is not None
    if table.allows_duels and same in stakes and has_both and (is_theirs or not asked):
        offer, screen.notice = offer_at(purse, table, [same], "", "challenge", after=duel.pk)
    if offer:
        screen.buttons = [_("A?Rematch for %(stake)s gold") % {"stake": grouped(duel.stake)}]
        offer = offer._replace(seed_hash=asked.seed_hash) if asked else offer
    screen.context |= {"offer": offer, "rematch": asked}


def offer_at(
    purse: Purse, table: Table, stakes: list[Stake], word: str, op: str = "stake", **query: Any
) -> tuple[Offer | None, str]:
    """Return the stake form and "", or None and why the player may not play at this table now."""
    try:
        check_admitted(purse, table)
    except Refusal as refusal:
        return None, str(refusal)
    offer = Offer(
        address=address(op=op, table=table.slug, **query),
        stakes=stakes,
        payout_percent=table.payout_percent,
        seed_hash=seeds.next_hash(purse),
        word=word,
    )
    return offer, ""
