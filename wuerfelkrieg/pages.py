"""What each of the game's pages holds."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from casino.accounts.purse import Purse
from casino.fragments import fill_in, render_once
from casino.places.shipped import translated
from wuerfelkrieg import board, play, rules, seeds, typed
from wuerfelkrieg.addresses import address
from wuerfelkrieg.formats.navs import Nav
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.page import Offer, Page, Stake
from wuerfelkrieg.records import navs as record_navs
from wuerfelkrieg.refusal import Refusal


def table_page(purse: Purse, table: Table, word: str) -> Page:
    """The welcome, and the stakes to choose from."""
    stakes = _stakes(purse, table)
    offer, notice = _offer(purse, table, stakes, word, is_rematch=False)
    return Page(
        address=table.address,
        content=render_once(
            "wuerfelkrieg/welcome.html",
            name=translated(table.name),
            opponent=table.opponent,
            text=table.welcome_text,
            has_seat=offer is not None,
        ),
        navs=[back(way_back := table.way_back), *record_navs.at_table(table.slug)],
        way_back=way_back,
        offer=offer,
        notice=notice,
        is_short_of_gold=not stakes[0].is_affordable,
    )


def match_page(purse: Purse, match: Match) -> Page:
    return _under_way(match) if match.is_open else _result(purse, match)


def no_table(home: str) -> Page:
    return Page(
        address=address(),
        content=SafeString(),
        navs=[back(home)],
        way_back=home,
        notice=_("There is no such table here."),
        is_not_found=True,
    )


def back(way_back: str) -> Nav:
    return Nav(_("B?Back"), way_back)


def _under_way(match: Match) -> Page:
    """It has no way back: the way out of a match is to finish it."""
    rounds = match.rounds
    state = {"match": match.pk, "round": len(rounds) + 1}
    return Page(
        address=match.address,
        content=board.felt(match, rounds),
        navs=record_navs.in_match(),
        way_back=match.way_back,
        actions=[
            Nav(_("R?Roll"), address(op="roll", **state)),
            Nav(_("E?Roll to the end"), address(op="finish", **state)),
        ],
        details=board.earlier_rounds(match, rounds),
    )


def _result(purse: Purse, match: Match) -> Page:
    table, rounds = match.current_table, match.rounds
    stakes = _stakes(purse, table)
    # "Play again" names no payout, so it is offered only on the very same terms.
    same = [stake for stake in stakes if stake == Stake(match.stake, match.payout, True)]
    offer, notice = _offer(purse, table, same or stakes, match.word, is_rematch=bool(same))
    outcome = render_once(
        "wuerfelkrieg/outcome.html",
        state=str(match.state),
        stake=match.stake,
        payout=match.payout,
        opponent=match.opponent,
        text=table.win_text if match.state == Match.State.WON else table.loss_text,
    )
    return Page(
        address=match.address,
        content=board.felt(match, rounds) + outcome,
        navs=[
            Nav(_("S?Change the stake"), table.address),
            back(match.way_back),
            *record_navs.at_table(table.slug),
        ],
        way_back=match.way_back,
        offer=offer,
        details=board.earlier_rounds(match, rounds) + _proof(match),
        notice=notice,
        is_short_of_gold=not stakes[0].is_affordable,
    )


def _proof(match: Match) -> SafeString:
    blanks = {
        "seed": match.revealed_seed,
        "seed_hash": match.seed_hash,
        "word": match.word or "–",
        "check": address(op="check", table=match.current_table.slug, match=match.pk),
    }
    return fill_in("wuerfelkrieg/proof.html", blanks)


def _stakes(purse: Purse, table: Table) -> list[Stake]:
    gold = purse.gold
    return [
        Stake(amount, rules.payout(amount, table.payout_percent), is_affordable=amount <= gold)
        for amount in table.offered_stakes
    ]


def _offer(
    purse: Purse, table: Table, stakes: list[Stake], word: str, is_rematch: bool
) -> tuple[Offer | None, str]:
    """The stake form, or else why the table has no seat for the player."""
    try:
        play.check_admitted(purse.player, table)
    except Refusal as refusal:
        return None, str(refusal)
    offer = Offer(
        address=address(op="stake", table=table.slug),
        stakes=tuple(stakes),
        payout_percent=table.payout_percent,
        seed_hash=seeds.next_hash(purse.player),
        # A word that was refused comes back to be mended, within reason.
        word=word[: 5 * typed.LONGEST_WORD],
        is_rematch=is_rematch,
    )
    return offer, ""
