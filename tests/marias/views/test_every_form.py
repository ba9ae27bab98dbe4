"""Whatever is sent to any page of the score sheet, in any language."""

import re
from uuid import uuid4

import pytest
from django.conf import settings
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from marias import sheets
from marias.forms.house_rules import HOUSE_RULES
from tests.marias.evening import RULES, answers, ids, names, play, text, url

ODD = ["", "\0", "9" * 5000, "-1", "1e999", "NaN", "٣", "²", "\u202e", "%s {}", "\ufb2c" * 20, "😀"]
RULE_FIELDS = {f"rules-{name}": "" for name in HOUSE_RULES}
# A sentence of our English or of Django's, and Django's formal German and Czech.
FOREIGN = r"\b(the|this|is|of|Sie|Vyberte|Zadejte|vyžadováno)\b"


@pytest.fixture
def forms(player_client, sheet):
    """Each form's address, with answers that it would accept."""
    jana, petr, karel = ids(sheet).values()
    setting = {"present": [jana, petr, karel], "base": "1"}
    renonc = {"key": uuid4(), "payer": jana, "bases": "10"}
    payment = {"key": uuid4(), "payer": jana, "payee": petr, "amount": "1"}
    player_client.post(url("renonc", sheet.pk), renonc)
    player_client.post(url("payment", sheet.pk), payment)
    sheets.share(sheet, "en")
    return {
        url("open"): RULES | RULE_FIELDS | names("Jana", "Petr", "Karel"),
        url("calculator"): RULES | RULE_FIELDS | {"bid": "game", "points": "60", "players": "3"},
        url("sheet", sheet.pk): answers(
            sheet, game_fleks="1", declarer_marriages="40", last_arrival=9
        ),
        url("renonc", sheet.pk): renonc,
        url("payment", sheet.pk): payment,
        url("correct_deal", sheet.pk, play(sheet).key): answers(sheet) | setting,
        url("correct_deal", sheet.pk, renonc["key"]): renonc | setting,
        url("correct_deal", sheet.pk, payment["key"]): payment,
        url("players", sheet.pk): names("Jana", "Petr", "Karel") | {"who_2": "new"},
        url("rules", sheet.pk): RULES | RULE_FIELDS,
        url("score", sheet.pk): {"page": "1"},
        url("shared_score", sheet.link_key): {"page": "1"},
        url("home"): {"page": "1"},
    }


@pytest.mark.slow
@hypothesis_settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_no_text_gives_a_server_error(player_client, forms, data):
    address = data.draw(st.sampled_from(range(len(forms))).map(list(forms).__getitem__))
    field = data.draw(st.sampled_from(list(forms[address])))
    odd = data.draw(st.sampled_from(ODD) | st.text(max_size=30))
    send = data.draw(st.sampled_from([player_client.get, player_client.post]))
    sent = forms[address] | {"key": uuid4(), field: odd}
    assert (
        send(address, sent | ({"preview": 1} if send == player_client.get else {})).status_code
        < 500
    )


def test_a_surrogate_is_no_server_error(player_client):
    body = "name_0=%ED%A0%80&name_1=a&name_2=b&rules-base=%ED%A0%80"
    page = player_client.post(url("open"), body, content_type="application/x-www-form-urlencoded")
    assert "Enter an amount" in text(page)


@pytest.mark.one_database
@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "cs"])
def test_every_page_and_error_speaks_the_language_informally(player_client, sheet, forms, language):
    player_client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    others = [url("table", sheet.pk), url("sheet", 0), url("delete", sheet.pk)]
    sheets.delete_entry(sheet, play(sheet).key)
    others += [url("deal", sheet.pk, entry.key) for entry in sheet.entries.all()]
    pages = [player_client.get(address) for address in (*forms, *others)]
    for address, fields in forms.items():
        for wrong in ("", "?" * 300):
            sent = dict.fromkeys(fields, wrong) | {"key": uuid4(), "seen": "old", "last_arrival": 0}
            pages.append(player_client.get(address, sent))
    for page in pages:
        assert re.findall(FOREIGN, text(page)) == [], page.request
