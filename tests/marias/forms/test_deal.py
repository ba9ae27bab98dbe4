from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from marias.forms.answers import from_deal
from marias.forms.chips import Ticks
from marias.forms.deal import CalculatorDealForm, DealForm
from marias.forms.questions import questions
from marias.settlement import Rules
from marias.settlement.rules import PRESETS
from marias.terms import Terms
from tests.marias.settlement.cases import SETTLED, case_id


def sent(answers, form=DealForm, base=20, **rules):
    return form({"bid": "game"} | answers, terms=Terms(rules=Rules.from_dict(rules), base=base))


def as_a_browser_sends(answers):
    return {name: value for name, value in answers.items() if value is not None}


@pytest.mark.parametrize("case", SETTLED, ids=case_id)
def test_every_reference_deal_can_be_entered(case):
    answers = as_a_browser_sends(from_deal(case["deal"]))
    if case["id"] == "killed-off":  # where a killed seven costs nothing, the form does not ask
        del answers["quiet_seven"]
    form = sent(answers, **case["rules"])
    assert form.is_valid(), form.errors
    assert form.bill["total"] == case["expected"]["total"]
    assert form.wording.sections


@st.composite
def tapped(draw):
    """Rules, and any answers at all to the questions that they raise."""
    rules = {
        "preset": draw(st.sampled_from(list(PRESETS))),
        "entry": draw(st.sampled_from(["extended", "simple"])),
        "two_sevens_mode": draw(st.sampled_from(["separate", "multiply"])),
    }
    answers = {}
    for name, field in questions(Rules.from_dict(rules)).items():
        values = [value for value, _ in getattr(field, "choices", [("on", "")])]
        if isinstance(field, Ticks):
            answers[name] = draw(st.lists(st.sampled_from(values), unique=True, max_size=2))
        else:
            answers[name] = draw(st.sampled_from([*values, None]))
    return rules, as_a_browser_sends(answers)


@given(tapped())
def test_any_taps_give_a_message_at_a_question_or_a_deal_that_can_be_reopened(table):
    rules, answers = table
    form = sent(answers, **rules)
    if form.is_valid():
        reopened = sent(as_a_browser_sends(from_deal(form.bill["deal"])), **rules)
        assert reopened.is_valid()
        assert reopened.bill["parts"] == form.bill["parts"]
    else:
        assert set(form.errors) <= set(form.fields)


def test_the_defence_gets_the_rest_of_the_card_points():
    form = sent({"points": "60"})
    assert form.is_valid()
    assert form.bill["deal"]["cards"] == {"declarer": 60, "defence": 30}


def test_answers_left_over_from_another_contract_are_ignored():
    left_over = {"red": "on", "points": "60", "seven_against": "on", "seven_fleks": "2"}
    form = sent({"bid": "betl", "result": "won"} | left_over)
    assert form.is_valid()
    assert form.bill["total"] == 5


@pytest.mark.parametrize(("first", "total"), [("40", 12), ("20", -12)])
def test_the_marriage_that_came_first_decides_a_hundred(first, total):
    marriages = {"declarer_marriages": ["40", "20a"], "first_marriage": first}
    form = sent({"bid": "hundred", "points": "60"} | marriages)
    assert form.is_valid()
    assert form.bill["total"] == total


@pytest.mark.parametrize(
    ("answers", "field", "cause"),
    [
        ({}, "points", "declarer's points"),
        ({"bid": "betl"}, "result", "was made"),
        ({"bid": "hundred", "points": "won"}, "points", "a hundred is priced"),
        ({"bid": "two_sevens", "result": "won", "declarer_marriages": ["40"]}, "points", "points"),
        ({"bid": "seven", "points": "0"}, "points", "last trick"),
        ({"bid": "seven", "points": "lost"}, "uncounted_seven", "seven was made"),
        ({"seven_against": "on", "points": "won"}, "uncounted_seven", "seven was made"),
        ({"points": "55"}, "points", "one of these"),
        (
            {"points": "60", "declarer_marriages": ["40"], "defence_marriages": ["40"]},
            "defence_marriages",
            "one trump marriage",
        ),
        (
            {
                "points": "60",
                "declarer_marriages": ["20a", "20b"],
                "defence_marriages": ["20a", "20c"],
            },
            "defence_marriages",
            "three marriages",
        ),
    ],
)
def test_a_deal_that_cannot_be_settled_is_explained_at_its_question(answers, field, cause):
    errors = sent(answers).errors
    assert list(errors) == [field]
    assert cause in errors[field][0]


@pytest.mark.parametrize(("seven", "total"), [("won", 1), ("lost", -3)])
def test_the_seven_of_a_conceded_game_is_what_was_answered(seven, total):
    form = sent({"bid": "seven", "points": "lost", "seven_result": "won", "uncounted_seven": seven})
    assert form.is_valid()
    assert form.bill["total"] == total


def test_a_flek_on_the_game_is_kept_beside_a_hundred_against():
    form = sent({"points": "30", "game_fleks": "1", "hundred_against": "on"})
    assert form.is_valid()
    assert form.bill["deal"]["fleks"] == {"game": 1, "hundred": 0}


def test_simple_entry_needs_two_totals_that_the_pack_can_give():
    faults = {
        (own, theirs): list(sent({"points": own, "defence_points": theirs}, entry="simple").errors)
        for own, theirs in product(["", "80"], ["", "20", "30"])
    }
    assert faults == {
        ("", ""): ["points"],
        ("", "20"): ["points"],
        ("", "30"): ["points"],
        ("80", ""): ["defence_points"],
        ("80", "20"): ["defence_points"],
        ("80", "30"): [],
    }


def test_a_price_too_large_to_store_is_refused():
    answers = {"bid": "hundred", "points": "0", "hundred_fleks": "10"}
    form = sent(answers, base=1_000_000, growth="multiply", hundred=1000)
    assert "trillion" in form.non_field_errors()[0]


def test_the_calculator_asks_for_the_players_only_where_a_fourth_pays():
    assert "players" not in sent({}, CalculatorDealForm).fields
    form = sent({"points": "60", "players": "4"}, CalculatorDealForm, sitter_pays=True)
    assert "The other three pay" in form.wording.verdict
