import subprocess
import sys

import pytest

from marias.settlement import Deal, Refused, Rules, settle

from .cases import REFUSED, SETTLED, case_id


def settled(case):
    return settle(Rules.from_dict(case["rules"]), Deal.from_dict(case["deal"]))


@pytest.mark.parametrize("case", SETTLED, ids=case_id)
def test_a_reference_deal_costs_what_is_expected(case):
    settlement = settled(case)
    found = {
        "total": settlement.total,
        "uncapped": settlement.uncapped,
        "declarer": settlement.declarer,
        "sitter": settlement.sitter,
        "branches": list(settlement.branches),
        "parts": {part.name: part.amount for part in settlement.parts},
        "counted": settlement.parts[0].counted,
        "steps": settlement.parts[0].steps,
    }
    assert {key: found[key] for key in case["expected"]} == case["expected"]


@pytest.mark.parametrize("case", REFUSED, ids=case_id)
def test_an_impossible_reference_deal_is_refused(case):
    with pytest.raises(Refused) as refusal:
        settled(case)
    assert refusal.value.code == case["expected"]["error"]


def test_the_settlement_does_not_load_django():
    code = "import sys, marias.settlement; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
