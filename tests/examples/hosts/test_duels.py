import pytest
from django.db.models import F

from gamblers import GAME, Gambler
from wuerfelkrieg import seeds, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.purses import purse_of


@pytest.fixture
def taker(gambler):
    """Has just taken the gambler's challenge for 100 gold."""
    taker = Gambler("bo@example.org")
    terms = {"stake": 100, "hash": seeds.next_hash(purse_of(gambler.user)), "rival": "bo"}
    gambler.send(f"{GAME}?op=challenge", terms)
    taker.look(f"{GAME}?op=duels")
    taker.send(taker.button("take"))
    assert (gambler.coins, taker.coins) == (400, 400)
    return taker


def test_a_duel_pays_the_winner_though_the_challenger_is_away(gambler, taker):
    taker.send(taker.button("finish"))
    expected = (600, 400) if Duel.objects.get().challenger_won else (400, 600)
    assert (gambler.coins, taker.coins) == expected


@pytest.mark.parametrize("challenger_stays", [True, False])
def test_deleting_one_side_of_a_duel_settles_it_for_the_other(gambler, taker, challenger_stays):
    stays, goes = (gambler, taker) if challenger_stays else (taker, gambler)
    goes.user.delete()
    duel = Duel.objects.get()
    assert duel.state == Duel.State.PLAYED
    assert stays.coins == (600 if duel.challenger_won == challenger_stays else 400)
    stays.look(f"{GAME}?op=duels")
    assert stays.shown_gold == stays.coins


def test_a_challenger_who_is_shut_out_and_deleted_at_once_leaves_no_name(
    gambler, taker, django_capture_on_commit_callbacks
):
    name = purse_of(gambler.user).name
    with django_capture_on_commit_callbacks(execute=True):
        gambler.user.is_active = False
        gambler.user.save()
        gambler.user.delete()
    assert Match.objects.get().opponent != name


def test_a_purse_too_full_for_its_refund_keeps_nobody_else_from_the_game(gambler):
    terms = {"stake": 100, "hash": seeds.next_hash(purse_of(gambler.user))}
    gambler.send(f"{GAME}?op=challenge", terms)
    gambler.row.update(coins=2**31 - 1)
    Duel.objects.update(moved_at=F("moved_at") - upkeep.TIME_TO_TAKE)
    other = Gambler("bo@example.org")
    other.look()
    gambler.row.update(coins=F("coins") - (2**31 - 1))
    other.look()
    assert gambler.coins == 100
