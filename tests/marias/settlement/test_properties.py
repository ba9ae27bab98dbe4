from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from marias.settlement import Deal, Rules, settle
from marias.settlement.deal import SIDES
from marias.settlement.rules import CHOICES, PRESETS, RANGES

pytestmark = pytest.mark.slow
seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)

SWITCHES = [name for name, value in Rules().to_dict().items() if isinstance(value, bool)]
house_rules = st.fixed_dictionaries(
    {"preset": st.sampled_from(list(PRESETS))}
    | {name: st.integers(*bounds) for name, bounds in RANGES.items()}
    | {name: st.sampled_from(values) for name, values in CHOICES.items()}
    | {name: st.booleans() for name in SWITCHES}
    | {"max_fleks": st.just(10)}
).map(Rules.from_dict)


def open_bets(rules, deal):
    """The bets that may be flekked."""
    own_hundred = deal.get("hundred") == "declarer"
    joint = own_hundred and deal["contract"] == "two_sevens" and rules.two_sevens_mode == "multiply"
    bets = {
        "game": not (own_hundred and deal["contract"] == "game"),
        "hundred": deal.get("hundred") and not joint,
        "seven": deal.get("seven"),
    }
    return [bet for bet, is_open in bets.items() if is_open]


@st.composite
def points(draw, rules):
    ours = draw(st.integers(1, 8)) * 10
    cards = {"declarer": ours, "defence": 90 - ours}
    marriages = {"declarer": [], "defence": [], None: []}
    for marriage in draw(st.permutations([40, 20, 20, 20])):
        marriages[draw(st.sampled_from([*SIDES, None]))].append(marriage)
    if rules.entry == "simple":
        return {"totals": {side: cards[side] + sum(marriages[side]) for side in SIDES}}
    return {"cards": cards, "marriages": {side: marriages[side] for side in SIDES}}


@st.composite
def tables(draw):
    """Rules, a legal deal under them, and one of its bets."""
    rules = draw(house_rules)
    contracts = ["game", "game", "game", "betl", "durch"]
    contracts += ["two_sevens"] * 3 * (rules.two_sevens_mode != "off")
    announcer = st.sampled_from([None, *SIDES] if rules.against_allowed else [None, "declarer"])
    deal = {"contract": draw(st.sampled_from(contracts))}
    if deal["contract"] == "game":
        endings = [f"{side}_{end}" for side in SIDES for end in ("won", "killed")]
        deal |= {"seven": draw(announcer), "last_seven": draw(st.sampled_from([None, *endings]))}
    else:
        deal["won"] = draw(st.booleans())
    if deal["contract"] in ("game", "two_sevens"):
        deal |= {"red": draw(st.booleans()), "hundred": draw(announcer)} | draw(points(rules))
    bets = open_bets(rules, deal)
    deal["fleks"] = {bet: draw(st.integers(0, 9)) for bet in bets}
    deal["both_flekked"] = any(deal["fleks"].values()) and draw(st.booleans())
    return rules, Deal.from_dict(deal), draw(st.sampled_from(bets))


@seeded
@given(tables())
def test_the_balances_sum_to_zero(table):
    rules, deal, _ = table
    settlement = settle(rules, deal)
    assert settlement.declarer + 2 * settlement.defender + settlement.sitter == 0
    assert settlement.sitter == 0 or rules.players == 4


@seeded
@given(tables())
def test_the_parts_add_up_to_the_total_or_the_cap(table):
    rules, deal, _ = table
    settlement = settle(rules, deal)
    whole = settlement.red * sum(part.amount for part in settlement.parts)
    caps = [rules.limit_raised] * deal.both_flekked + [rules.limit, abs(whole)]
    cap = next(cap for cap in caps if cap is not None)
    assert settlement.uncapped == whole
    assert settlement.total == sorted([-cap, whole, cap])[1]


@seeded
@given(tables())
def test_one_more_flek_doubles_only_its_own_bet(table):
    rules, deal, bet = table
    doubled = {"game", "betl", "durch", "two_sevens", "quiet_hundred"} if bet == "game" else {bet}
    flekked = replace(deal, fleks=replace(deal.fleks, **{bet: getattr(deal.fleks, bet) + 1}))
    assert {part.name: part.amount for part in settle(rules, flekked).parts} == {
        part.name: part.amount * (2 if part.name in doubled else 1)
        for part in settle(rules, deal).parts
    }


@seeded
@given(tables())
def test_hearts_multiply_the_whole_ordinary_game(table):
    rules, deal, _ = table
    assume(deal.contract == "game")
    plain, red = (settle(rules, replace(deal, red=red)).uncapped for red in (False, True))
    assert red == plain * rules.red_factor
