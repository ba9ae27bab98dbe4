import pytest
from django.apps import apps
from django.contrib.auth import get_user_model
from django.db import connection
from django.db.models import F
from django.db.models.signals import pre_delete

from gamblers import GAME, Gambler
from wuerfelkrieg import dice, duels, seeds, upkeep
from wuerfelkrieg.models import Duel, Match, NextSeed, Table
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Tally, Verdict


def challenge(gambler, rival):
    terms = {"stake": 100, "hash": seeds.next_hash(purse_of(gambler.user)), "rival": rival}
    gambler.send(f"{GAME}?op=challenge", terms)


@pytest.fixture
def taker(gambler):
    """Has just taken the gambler's challenge for 100 gold."""
    taker = Gambler("bo@example.org")
    challenge(gambler, "bo")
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


def test_a_duel_stays_in_the_challenger_s_matches_when_the_taker_is_deleted(gambler, taker):
    taker.user.delete()
    gambler.look(f"{GAME}?op=duel&duel={Duel.objects.get().pk}&round=99")
    assert Match.objects.get().seed in gambler.html
    if apps.is_installed("wuerfelkrieg.records"):
        assert "op=check" in gambler.look(f"{GAME}?op=matches").text.partition("wk-match")[2]


def test_deleting_a_rival_through_a_proxy_that_was_loaded_late_refunds_the_stake(gambler):
    class Latecomer(get_user_model()):
        class Meta:
            proxy = True
            app_label = "nowhere"

    rival = Gambler("bo@example.org")
    challenge(gambler, "bo")
    assert gambler.coins == 400
    Latecomer.objects.filter(pk=rival.user.pk).delete()
    assert (gambler.coins, Duel.objects.get().state) == (500, "void")


def test_a_rival_who_is_deleted_during_the_click_costs_nothing(gambler):
    rival, purse = Gambler("bo@example.org").user, purse_of(gambler.user)
    get_user_model().objects.filter(pk=rival.pk).delete()
    with pytest.raises(Refusal):
        duels.challenge(purse, Table.objects.get(), 100, seeds.next_hash(purse), "", rival)
    assert gambler.coins == 500


@pytest.mark.parametrize("typed", ["Sir Bob", " sir  BOB", "bo@example.org"])
def test_a_rival_is_found_by_the_name_that_the_host_s_purse_shows(gambler, monkeypatch, typed):
    rival = Gambler("bo@example.org")
    names = {rival.user: "`^Sir `@Bob", gambler.user: "Ada"}
    monkeypatch.setattr(type(purse_of(rival.user)), "name", property(lambda it: names[it.player]))
    challenge(gambler, typed)
    assert Duel.objects.get().rival == rival.user


@pytest.mark.parametrize("typed", ["šárka", "ŠÁRKA"])
def test_a_rival_is_found_whatever_the_case_of_their_accents(gambler, typed):
    rival, _namesake = Gambler("Šárka@example.org"), Gambler("Marka@example.org")
    challenge(gambler, typed)
    assert Duel.objects.get().rival == rival.user


def test_a_name_that_two_players_share_is_said_to_be_shared(gambler, settings):
    settings.LANGUAGE_CODE = "en"
    Gambler("bo@example.org"), Gambler("bo@example.com")
    challenge(gambler, "bo")
    assert "More than one player is called “bo”" in gambler.html
    assert gambler.coins == 500


def test_a_search_for_a_rival_asks_only_the_users_who_may_be_called_so(gambler, monkeypatch):
    rival, bystander, asked = Gambler("bo@example.org"), Gambler("cy@example.org"), set()
    kind = type(purse_of(rival.user))
    monkeypatch.setattr(kind, "name", property(lambda it: asked.add(it.player) or "Bob"))
    monkeypatch.setattr(kind, "users_called", lambda purse, name: [rival.user])
    challenge(gambler, "Bob")
    assert Duel.objects.get().rival == rival.user
    assert bystander.user not in asked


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


def test_among_namesakes_the_very_login_decides(gambler):
    rival, _namesake = Gambler("bo"), Gambler("bo@example.org")
    challenge(gambler, "bo")
    assert Duel.objects.get().rival == rival.user


@pytest.mark.skipif(not apps.is_installed("plain"), reason="its field cannot be negative")
def test_a_player_in_debt_sees_the_duels(gambler):
    gambler.row.update(coins=-5)
    gambler.look(f"{GAME}?op=duels")
    assert gambler.shown_gold == -5


def test_a_user_whose_deletion_wins_them_a_duel_leaves_no_row_behind(gambler, early_collection):
    tried = (f"{number:064x}" for number in range(99))
    seed = next(s for s in tried if Tally.of(dice.whole_match(s, "+")).winner is Verdict.PLAYER)
    NextSeed(player=gambler.user, seed=seed).save()
    gambler.challenge(100)
    taker = Gambler("bo@example.org")
    taker.take()
    taker.user.delete()
    connection.check_constraints()
    assert Duel.objects.values_list("state", "challenger_won").get() == ("played", False)


def test_a_deletion_in_another_database_takes_no_match(gambler):
    gambler.play(10)
    pre_delete.send(get_user_model(), instance=gambler.user, using="archive")
    assert Match.objects.count() == 1
