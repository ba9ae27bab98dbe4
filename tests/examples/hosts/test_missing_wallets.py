"""A host's own purse may raise for a user who has no wallet, such as an admin."""

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command

from gamblers import Gambler
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import purse_of

pytestmark = pytest.mark.skipif(not apps.is_installed("bare"), reason="it has no wallets")


@pytest.fixture
def eager_purse(gambler, monkeypatch):
    """It reads the wallet at once."""

    def read_wallet(purse, player):
        purse.player, purse.wallet = player, player.wallet

    kind = type(purse_of(gambler.user))
    monkeypatch.setattr(kind, "__init__", read_wallet)
    return kind


def test_the_manuals_purse_gives_a_user_without_a_wallet_no_gold(gambler):
    stake = gambler.offer(10)
    gambler.row.delete()
    gambler.send(*stake)
    assert (gambler.shown_gold, Match.objects.count()) == (0, 0)


def test_a_user_without_a_wallet_can_be_shut_out_and_deleted(
    eager_purse, django_capture_on_commit_callbacks
):
    users = get_user_model().objects
    with django_capture_on_commit_callbacks(execute=True):
        unconfirmed = users.create(username="unconfirmed", is_active=False)
    unconfirmed.delete()
    assert not users.filter(username="unconfirmed").exists()


def test_deleting_a_user_opens_no_wallet_for_them(gambler, monkeypatch, early_collection):
    wallets = apps.get_model("bare.Wallet").objects

    def lock(purse):
        wallets.get_or_create(owner=purse.player, defaults={"coins": 0})

    monkeypatch.setattr(type(purse_of(gambler.user)), "lock", lock)
    get_user_model().objects.create(username="visitor").delete()
    assert wallets.count() == 1


def test_a_bystander_without_a_wallet_stops_no_named_challenge(gambler, eager_purse, monkeypatch):
    monkeypatch.setattr(eager_purse, "name", property(lambda it: f"Nick {it.wallet.pk}"))
    get_user_model().objects.create(username="admin")
    rival = Gambler("bo")
    gambler.challenge(10, rival=f"Nick {rival.user.pk}")
    assert Duel.objects.get().rival == rival.user


def test_a_refund_names_the_duel_that_it_could_not_end(gambler, monkeypatch):
    rival = Gambler("bo")
    gambler.challenge(100, rival="bo")
    rival.row.delete()
    monkeypatch.setattr(type(purse_of(gambler.user)), "lock", lambda purse: purse.player.wallet)
    with pytest.raises(CommandError, match=f"Duel {Duel.objects.get().pk} cannot be ended"):
        call_command("wuerfelkrieg_refund")
