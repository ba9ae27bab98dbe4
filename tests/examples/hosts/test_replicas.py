"""The replica does not exist, so whatever is read from it fails the test."""

import random

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.contrib.auth.backends import ModelBackend
from django.core import checks
from django.core.management import call_command

from gamblers import GAME, Gambler

OURS = "wuerfelkrieg.db.router.DefaultRouter"


class Replica:
    def db_for_read(self, model, **hints):
        return "default" if model._meta.app_label == "sessions" else "replica"

    def db_for_write(self, model, **hints):
        return "default"


class Either:
    def db_for_read(self, model, **hints):
        return random.choice(["default", "replica"])


class Indifferent:
    def db_for_read(self, model, **hints):
        return None


class Logins(ModelBackend):
    def get_user(self, user_id):
        return get_user_model().objects.using("default").get(pk=user_id)


@pytest.mark.parametrize("router", [Replica(), Either()])
def test_a_check_asks_for_our_router_in_front_of_one_that_reads_from_a_replica(settings, router):
    settings.DATABASE_ROUTERS = [router]
    [error] = checks.run_checks()
    assert error.id == "wuerfelkrieg.E007"
    assert OURS in error.hint
    for routers in ([OURS, router], [Indifferent()]):
        settings.DATABASE_ROUTERS = routers
        assert checks.run_checks() == []


def test_with_our_router_the_game_reads_nothing_from_a_replica(gambler, settings):
    if apps.is_installed("bare"):
        settings.WUERFELKRIEG_PURSE, settings.WUERFELKRIEG_GOLD_FIELD = "", "wallet.coins"
    settings.AUTHENTICATION_BACKENDS = ["test_replicas.Logins"]
    gambler.client, taker = gambler.new_tab(), Gambler("bo@example.org")
    settings.DATABASE_ROUTERS = [OURS, Replica()]

    gambler.play(10)
    gambler.challenge(100, rival="bo")
    taker.take()
    taker.send(taker.button("finish"))
    for op in ("", "duels", "fame", "matches", "luck"):
        gambler.look(f"{GAME}?op={op}")
    call_command("wuerfelkrieg_audit")

    settings.DATABASE_ROUTERS = []
    assert (gambler.coins, taker.coins) in [(610, 400), (410, 600)]
