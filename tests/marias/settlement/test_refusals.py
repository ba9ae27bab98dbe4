import pytest

from marias.settlement import Deal, Refused, Rules, settle
from marias.settlement.rules import PRESETS


def sides(declarer, defence):
    return {"declarer": declarer, "defence": defence}


GAME = {"contract": "game", "cards": sides(50, 40)}
BETL = {"contract": "betl", "won": True}
SEVENS = {"contract": "two_sevens", "won": True}
SIMPLE = {"entry": "simple"}


def refusal(rules, deal):
    with pytest.raises(Refused) as caught:
        settle(Rules.from_dict(rules), Deal.from_dict(deal))
    return caught.value.code, caught.value.field


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "poker"},
        {"preset": []},
        {"ante": 1},
        {"game": 0},
        {"game": 1001},
        {"game": True},
        {"game": 1.0},
        {"betl": "5"},
        {"red_factor": 1001},
        {"max_fleks": 11},
        {"lost_shift": 2},
        {"players": 5},
        {"growth": ["add"]},
        {"killed_seven": 1},
        {"limit": -1},
        {"limit_raised": 10},
        {"limit": 20, "limit_raised": 10},
    ],
    ids=str,
)
def test_a_bad_rule_is_named(rules):
    assert refusal(rules, GAME) == ("bad_rules", list(rules)[-1])


@pytest.mark.parametrize(
    "change",
    [
        {"contract": None},
        {"contract": "ramsch"},
        {"trumps": "acorns"},
        {"red": "yes"},
        {"won": 1},
        {"hundred": ["declarer"]},
        {"last_seven": "won"},
        {"fleks": 1},
        {"fleks": {"betl": 1}},
        {"fleks": {"game": -1}},
        {"fleks": {"game": True}},
        {"cards": sides(45, 45)},
        {"cards": sides(100, -10)},
        {"cards": sides(50.0, 40)},
        {"cards": {"declarer": 90}},
        {"marriages": {"declarer": [30]}},
        {"marriages": {"declarer": [20.0]}},
        {"marriages": {"declarer": 20}},
    ],
    ids=str,
)
def test_a_bad_value_is_named(change):
    assert refusal({}, GAME | change) == ("bad_value", *change)


def test_only_mappings_are_read():
    assert refusal([], GAME) == ("bad_rules", "rules")
    assert refusal({}, "betl") == ("bad_value", "deal")


@pytest.mark.parametrize(
    ("rules", "deal", "code", "field"),
    [
        (SIMPLE, GAME, "not_allowed", "cards"),
        ({}, {"contract": "game", "totals": sides(50, 40)}, "not_allowed", "totals"),
        ({"against_allowed": False}, GAME | {"hundred": "defence"}, "not_allowed", "hundred"),
        ({}, BETL | {"fleks": {"game": 10**100}}, "too_many_fleks", "fleks"),
        ({}, BETL | {"red": True}, "stray_field", "red"),
        ({}, BETL | {"cards": sides(0, 90)}, "stray_field", "cards"),
        ({}, BETL | {"hundred": "declarer"}, "stray_field", "hundred"),
        ({}, SEVENS | {"last_seven": "declarer_won"}, "stray_field", "last_seven"),
        ({}, GAME | {"won": False}, "stray_field", "won"),
        ({}, {"contract": "game"}, "missing_result", "won"),
        ({}, GAME | {"contract": "two_sevens"}, "missing_result", "won"),
        ({}, SEVENS | {"marriages": {"defence": [20]}}, "missing_result", "marriages"),
        ({}, GAME | {"fleks": {"hundred": 1}}, "stray_flek", "fleks"),
        ({}, GAME | {"hundred": "declarer", "fleks": {"game": 1}}, "stray_flek", "fleks"),
        (
            {"two_sevens_mode": "multiply"},
            GAME | SEVENS | {"hundred": "declarer", "fleks": {"hundred": 1}},
            "stray_flek",
            "fleks",
        ),
        ({}, GAME | {"both_flekked": True}, "stray_flek", "both_flekked"),
        ({}, GAME | {"marriages": sides([20, 20], [20, 20])}, "marriages", "marriages"),
        (SIMPLE, {"contract": "game", "totals": sides(200, 10)}, "totals", "totals"),
        ({}, SEVENS | {"cards": sides(0, 90)}, "last_trick", "cards"),
        (
            {},
            GAME | {"cards": sides(90, 0), "last_seven": "declarer_killed"},
            "last_trick",
            "cards",
        ),
        (SIMPLE, SEVENS | {"totals": sides(0, 110)}, "last_trick", "totals"),
    ],
)
def test_an_impossible_deal_is_refused_at_its_field(rules, deal, code, field):
    assert refusal(rules, deal) == (code, field)


def test_of_several_faults_the_earliest_kind_is_reported():
    deal = {"contract": "game", "cards": sides(0, 80), "last_seven": "declarer_won"}
    assert refusal({}, deal)[0] == "card_sum"
    assert refusal({}, deal := deal | {"fleks": {"seven": 1}})[0] == "stray_flek"
    assert refusal({}, deal := deal | {"contract": "betl"})[0] == "stray_field"
    assert refusal({"max_fleks": 0}, deal)[0] == "too_many_fleks"
    assert refusal({"max_fleks": 0} | SIMPLE, deal)[0] == "not_allowed"


@pytest.mark.parametrize(
    ("deal", "total"),
    [
        (GAME | {"cards": sides(0, 90), "marriages": sides([40, 20, 20, 20], [])}, 2),
        (GAME | {"cards": sides(0, 90), "last_seven": "defence_killed"}, -1),
        (BETL | {"red": False, "cards": None, "marriages": sides([], []), "fleks": {}}, 5),
        (
            {
                "contract": "game",
                "won": False,
                "seven": "declarer",
                "fleks": {"game": 1, "seven": 1},
            },
            -6,
        ),
    ],
)
def test_an_odd_but_legal_deal_is_settled(deal, total):
    assert settle(Rules(), Deal.from_dict(deal)).total == total


@pytest.mark.parametrize("rules", PRESETS.values())
def test_spelled_out_rules_read_back_the_same(rules):
    assert Rules.from_dict(rules.to_dict()) == rules
