import pytest

from marias.forms.house_rules import HOUSE_RULES, PRESET_NAMES
from marias.forms.terms import TermsForm
from marias.settlement import Rules
from marias.settlement.rules import PRESETS
from marias.terms import Terms
from tests.marias.evening import RULES


def sent(**typed):
    return TermsForm(RULES | {f"rules-{name}": v for name, v in typed.items()}, terms=Terms())


def terms(**typed):
    form = sent(**typed)
    assert form.is_valid(), form.errors
    return form.terms


def test_every_rule_and_preset_is_offered():
    assert {*HOUSE_RULES, "players"} == set(Rules().to_dict())
    assert list(PRESET_NAMES) == list(PRESETS)


@pytest.mark.parametrize("base", ["0,20", "0.20", "0,20 Kč", " 0,2 kc"])
def test_the_base_is_the_same_however_it_is_typed(base):
    assert terms(base=base) == Terms("classic", Rules(), 20, "Kč")


def test_a_house_rule_overrides_its_preset_and_the_rest_follow_it():
    rules = terms(preset="pub", betl="7", killed_seven="False", lost_shift="0").rules
    assert rules == Rules.from_dict(
        {"preset": "pub", "betl": 7, "killed_seven": False, "lost_shift": 0}
    )


def test_a_cap_of_zero_lifts_both_caps():
    rules = terms(preset="csm_voleny", limit="0").rules
    assert (rules.limit, rules.limit_raised) == (None, None)


@pytest.mark.parametrize(("cap", "raised"), [("600", 750), ("1.000", None)])
def test_a_raised_cap_that_nobody_touched_gives_way_to_a_higher_cap(cap, raised):
    assert terms(preset="csm_voleny", limit=cap).rules.limit_raised == raised


def test_reopened_and_saved_the_terms_stay_the_same():
    before = terms(
        preset="csm_voleny", base="1 000", limit="0", sitter_pays="False", lost_shift="0"
    )
    assert terms(**TermsForm(terms=before).initial) == before


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"base": "0"}, "base"),
        ({"base": "0,205"}, "base"),
        ({"base": "10001"}, "base"),
        ({"base": "0,20 €"}, "base"),
        ({"currency": "20"}, "currency"),
        ({"betl": "1001"}, "betl"),
        ({"max_fleks": "11"}, "max_fleks"),
        ({"limit_raised": "50"}, "limit_raised"),
        ({"preset": "poker"}, "preset"),
    ],
)
def test_bad_terms_get_a_message_at_their_field(typed, field):
    assert list(sent(**typed).errors) == [field]
