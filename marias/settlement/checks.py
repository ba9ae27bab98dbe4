"""Refuses deals that cannot have happened. The first check that fails gives the refusal."""

from itertools import product

from .deal import CARD_POINTS, MARRIAGE, PLAIN_SUITS, TRUMP_MARRIAGE, BySide, Deal, Side
from .refusal import Refused
from .rules import Rules

POSSIBLE_TOTALS = frozenset(
    BySide(cards + ours * MARRIAGE + our_40, CARD_POINTS - cards + theirs * MARRIAGE + their_40)
    for cards in range(0, CARD_POINTS + 1, 10)
    for ours, theirs in product(range(PLAIN_SUITS + 1), repeat=2)
    if ours + theirs <= PLAIN_SUITS
    for our_40, their_40 in ((0, 0), (TRUMP_MARRIAGE, 0), (0, TRUMP_MARRIAGE))
)


def check(rules: Rules, deal: Deal) -> None:
    _played_at_this_table(rules, deal)
    _nothing_foreign_to_the_contract(deal)
    _has_a_result(deal)
    _fleks_have_a_bet(rules, deal)
    _points_are_in_the_pack(deal)
    _last_trick_is_counted(deal)


def hundred_is_joint(rules: Rules, deal: Deal) -> bool:
    """Tell whether the declarer's hundred multiplies dvě sedmy, making the two a single bet."""
    return (
        deal.contract == "two_sevens"
        and rules.two_sevens_mode == "multiply"
        and deal.hundred == "declarer"
    )


def _given(deal: Deal, *fields: str) -> str | None:
    """Return the first of these fields that the deal fills in."""
    blank = Deal(contract=deal.contract)
    return next((name for name in fields if getattr(deal, name) != getattr(blank, name)), None)


def _played_at_this_table(rules: Rules, deal: Deal) -> None:
    if deal.contract == "two_sevens" and rules.two_sevens_mode == "off":
        raise Refused("not_allowed", "contract", "dvě sedmy is switched off")
    for bet in ("hundred", "seven"):
        if getattr(deal, bet) == "defence" and not rules.against_allowed:
            raise Refused("not_allowed", bet, "announcements against are switched off")
    other_form = ("cards", "marriages") if rules.entry == "simple" else ("totals",)
    if field := _given(deal, *other_form):
        raise Refused("not_allowed", field, f"does not belong to {rules.entry} entry")
    if deal.fleks.highest > rules.max_fleks:
        raise Refused("too_many_fleks", "fleks", f"a bet takes at most {rules.max_fleks}")


def _nothing_foreign_to_the_contract(deal: Deal) -> None:
    if deal.contract == "game":
        if deal.won is not None and deal.has_points:
            raise Refused("stray_field", "won", "the points already say who won")
        return
    foreign = ["seven", "last_seven"]
    if deal.contract != "two_sevens":
        foreign += ["red", "hundred", "cards", "marriages", "totals"]
    if field := _given(deal, *foreign):
        raise Refused("stray_field", field, f"has no place in {deal.contract}")


def _has_a_result(deal: Deal) -> None:
    if deal.won is None and not (deal.contract == "game" and deal.has_points):
        raise Refused("missing_result", "won", "nothing says who won")
    if not deal.has_points and (field := _given(deal, "hundred", "marriages")):
        raise Refused("missing_result", field, "cannot be settled without the points")


def _fleks_have_a_bet(rules: Rules, deal: Deal) -> None:
    if deal.fleks.seven and not deal.seven:
        raise Refused("stray_flek", "fleks", "nobody announced a seven")
    if deal.fleks.hundred and not deal.hundred:
        raise Refused("stray_flek", "fleks", "nobody announced a hundred")
    if deal.fleks.game and deal.contract == "game" and deal.hundred == "declarer":
        raise Refused("stray_flek", "fleks", "the declarer's hundred replaces the game")
    if deal.fleks.hundred and hundred_is_joint(rules, deal):
        raise Refused("stray_flek", "fleks", "dvě sedmy and its hundred are flekked as one game")
    if deal.both_flekked and not deal.fleks.highest:
        raise Refused("stray_flek", "both_flekked", "nothing was flekked")


def _points_are_in_the_pack(deal: Deal) -> None:
    if deal.cards and deal.cards.declarer + deal.cards.defence != CARD_POINTS:
        raise Refused("card_sum", "cards", f"must add up to {CARD_POINTS}")
    marriages = deal.marriages.declarer + deal.marriages.defence
    if marriages.count(TRUMP_MARRIAGE) > 1 or marriages.count(MARRIAGE) > PLAIN_SUITS:
        raise Refused("marriages", "marriages", "the pack holds one 40 and three 20s")
    if deal.totals and deal.totals not in POSSIBLE_TOTALS:
        raise Refused("totals", "totals", "no cards and marriages give these totals")


def _last_trick_is_counted(deal: Deal) -> None:
    taker = _took_the_last_trick(deal)
    if taker and deal.has_points and deal.bare_points(taker) == 0:
        field = "cards" if deal.cards else "totals"
        raise Refused("last_trick", field, f"the {taker} took the last trick, which is worth 10")


def _took_the_last_trick(deal: Deal) -> Side | None:
    if deal.last_seven == "declarer_won" or (deal.contract == "two_sevens" and deal.won):
        return "declarer"
    if deal.last_seven in ("defence_won", "declarer_killed"):
        return "defence"
    return None  # a defender's seven may have been killed by the declarer or by the partner
