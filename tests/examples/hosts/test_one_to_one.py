"""Gold in a row beside the user: a wallet that points to them, or a chest that they point to."""

from contextlib import closing, suppress
from threading import Thread

import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.core import checks
from django.db import connection
from django.db.models.signals import pre_delete

import test_deadlocks
import test_gold
import test_ordinary_code
from gamblers import GAME, Gambler
from wuerfelkrieg import duels, seeds
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import guard_gold_field, purse_of
from wuerfelkrieg.refusal import Refusal

pytestmark = pytest.mark.skipif(apps.is_installed("tavern"), reason="it has no such row")


@pytest.fixture
def gambler(gambler, settings):
    settings.WUERFELKRIEG_PURSE, settings.WUERFELKRIEG_GOLD_FIELD = "", "wallet.coins"
    if apps.is_installed("plain"):
        settings.WUERFELKRIEG_GOLD_FIELD = "chest.coins"
        chests = apps.get_model("plain.Chest").objects
        gambler.user.chest = chests.create(coins=500)
        gambler.user.save(update_fields=["chest"])
        gambler.row = chests.filter(pk=gambler.user.chest_id)
    guard_gold_field()
    return gambler


test_a_match_moves_the_coins = test_gold.test_a_match_moves_the_hosts_coins
test_a_repeated_click_moves_nothing = test_gold.test_a_repeated_click_moves_nothing
test_spent_coins_cannot_be_staked = test_gold.test_coins_spent_since_the_offer_cannot_be_staked
test_gold_moves_once_in_a_race = (
    test_gold.test_gold_moves_once_while_tabs_race_and_the_host_changes_the_same_field
)
test_either_order = test_deadlocks.pytestmark(
    test_deadlocks.test_a_host_may_change_the_user_and_the_gold_in_either_order
)
stale, TestOrdinaryCode = test_ordinary_code.stale, test_ordinary_code.TestOrdinaryCode


def test_the_check_accepts_it_and_suggests_it(gambler, settings):
    assert checks.run_checks() == []
    right = settings.WUERFELKRIEG_GOLD_FIELD
    for wrong in ("profile.coins", f"{right}.coins", right.replace("coins", "id"), ".coins"):
        settings.WUERFELKRIEG_GOLD_FIELD = wrong
        [error] = checks.run_checks()
        assert error.id == "wuerfelkrieg.E002"
        assert right in error.hint


def test_a_user_without_the_row_has_no_gold_and_stakes_none(gambler):
    stake = gambler.offer(10)
    gambler.row.delete()
    gambler.send(*stake)
    assert (gambler.shown_gold, Match.objects.count()) == (0, 0)
    gambler.look(f"{GAME}?op=duels")
    assert gambler.shown_gold == 0


def test_a_deleted_row_takes_its_stakes_along_and_holds_nothing_up(gambler):
    gambler.challenge(50)
    gambler.stake(100)
    gambler.row.delete()
    gambler.send(gambler.button("finish"))
    assert (gambler.shown_gold, Match.objects.get().state) == (0, "won")
    gambler.user.delete()
    assert Duel.objects.get().state == "void"


def test_only_the_players_own_row_changes(gambler):
    other = Gambler("bo@example.org")
    gambler.play(10)
    assert (gambler.coins, other.coins) == (510, 500)


@pytest.mark.skipif(connection.vendor == "sqlite", reason="there a deletion locks everybody")
def test_a_challenge_racing_the_deletion_of_a_rival_without_the_row_is_not_opened_to_all(
    transactional_db, gambler
):
    rival, users = Gambler("bo@example.org"), get_user_model()
    if not apps.is_installed("plain"):
        rival.row.delete()
    purse, named = purse_of(gambler.user), users.objects.get(pk=rival.user.pk)
    seal, table = seeds.next_hash(purse), Table.objects.first()

    def challenge():
        with suppress(Refusal), closing(connection):
            duels.challenge(purse, table, 100, seal, "", named)

    def meanwhile(**signal):
        other.start()
        other.join(1)

    other = Thread(target=challenge)
    pre_delete.connect(meanwhile, users)
    try:
        users.objects.get(pk=rival.user.pk).delete()
    finally:
        pre_delete.disconnect(meanwhile, users)
    other.join()
    assert not Duel.objects.filter(state__in=Duel.LIVE).exists()
