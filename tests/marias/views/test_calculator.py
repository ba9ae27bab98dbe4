import pytest

from tests.marias.evening import RULES, text, url

pytestmark = pytest.mark.django_db  # for the links in the site's footer

BETL = {"bid": "betl", "result": "won", "game_fleks": "1"}


def test_the_calculator_needs_no_account(client):
    assert "The declarer gets 4.00 Kč." in text(client.get(url("calculator"), BETL))


def test_the_calculator_follows_the_rules_in_its_address(client):
    rules = {"rules-preset": "csm_voleny", "rules-base": "0,10 €", "rules-currency": "€"}
    assert "The declarer gets 6.00 €." in text(client.get(url("calculator"), BETL | rules))


def test_bad_rules_give_no_bill(client):
    page = text(client.get(url("calculator"), BETL | RULES | {"rules-base": "a lot"}))
    assert "Enter an amount" in page
    assert "The declarer gets" not in page
