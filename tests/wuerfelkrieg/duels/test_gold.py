"""Every way for a duel to end. A course is the taker's."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.db.models import F

from casino.accounts.models import Player
from casino.accounts.players import anonymise, shut_out
from casino.dicehall.purses import LedgerPurse
from tests.support.game import challenge, play_duel, table, take
from tests.support.players import gold_of, make_player
from wuerfelkrieg import duels, play, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.signals import duel_moved


@pytest.fixture
def wait(db):
    """Lets time pass, until a stranger looks in."""
    stranger = LedgerPurse(make_player("Gast"))

    def wait(**time):
        Duel.objects.update(moved_at=F("moved_at") - timedelta(**time))
        upkeep.catch_up(stranger)

    return wait


@pytest.mark.parametrize(("percent", "pot"), [(190, 190), (200, 200), (300, 200)])
def test_a_duel_pays_the_table_s_percentage_and_never_makes_gold(player, rival, percent, pot):
    table(payout_percent=percent)
    play_duel(player, rival, "PPP")
    assert (gold_of(player), gold_of(rival)) == (400, 400 + pot)


def test_the_database_refuses_a_duel_that_makes_gold(player):
    challenge(player)
    with pytest.raises(IntegrityError):
        Duel.objects.update(payout=201)


def test_a_challenge_keeps_its_terms(player, rival):
    duel = challenge(player, course="OOO")
    table(payout_percent=150, stakes="7")
    play.play_out(LedgerPurse(rival), take(rival, duel))
    assert (gold_of(player), gold_of(rival)) == (600, 400)


def test_anybody_s_visit_ends_a_challenge_after_seven_days(player, wait, audit):
    challenge(player)
    wait(hours=7 * 24 - 1)
    assert gold_of(player) == 400
    wait(minutes=61)
    assert (gold_of(player), Duel.objects.get().state) == (500, "expired")
    assert audit() == []


def test_anybody_s_visit_plays_out_a_duel_left_for_a_day(player, rival, wait, audit):
    match = take(rival, challenge(player, course="OOPPP"))
    play.roll(LedgerPurse(rival), match, 1)
    wait(hours=23)
    assert Match.objects.get().is_open
    wait(minutes=61)
    assert (gold_of(player), gold_of(rival)) == (400, 600)
    assert audit() == []


def test_nobody_can_lose_on_purpose(player, rival):
    play.forfeit(LedgerPurse(rival), take(rival, challenge(player, course="OOPPP")))
    assert (gold_of(player), gold_of(rival)) == (400, 600)


def test_a_taken_challenge_cannot_be_withdrawn_from_an_old_page(player, rival):
    duel = challenge(player)
    take(rival, duel)
    with pytest.raises(Refusal):
        duels.give_back(duel, Duel.State.WITHDRAWN)
    assert gold_of(player) == 400


def test_a_crash_while_paying_moves_nothing(player, rival, audit):
    def crash(**signal):
        raise OSError

    match = take(rival, challenge(player, course="PPP"))
    duel_moved.connect(crash)
    with pytest.raises(OSError):  # noqa: PT011
        play.play_out(LedgerPurse(rival), match)
    duel_moved.disconnect(crash)
    assert (gold_of(player), gold_of(rival), audit()) == (400, 400, [])
    play.play_out(LedgerPurse(rival), Match.objects.get())
    assert (gold_of(player), gold_of(rival), audit()) == (400, 600, [])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("leave", [anonymise, shut_out])
@pytest.mark.parametrize("who", [0, 1])
def test_nobody_s_gold_waits_for_a_player_who_has_left(player, rival, leave, who, audit):
    challenge(player, 10, rival=rival)
    take(rival, challenge(player, 100, "OOPPP", words=("Eule", "Rabe")), "Rabe")
    leave([player, rival][who])
    assert sorted(Duel.objects.values_list("state", flat=True)) == ["played", "void"]
    assert (gold_of(player), gold_of(rival)) == (400, 600)
    assert audit() == []


@pytest.mark.parametrize("leave", [anonymise, shut_out])
@pytest.mark.parametrize(
    "click",
    [
        lambda leaver, other, duel: take(leaver, duel),
        lambda leaver, other, duel: challenge(leaver),
        lambda leaver, other, duel: challenge(other, rival=leaver),
    ],
    ids=["taker", "challenger", "rival"],
)
def test_a_click_that_read_a_player_before_they_left_moves_nothing(player, rival, leave, click):
    duel = challenge(rival)
    leave(Player.objects.get(pk=player.pk))
    with pytest.raises(Refusal, match="Tisch"):
        click(player, rival, duel)
    assert (gold_of(player), gold_of(rival)) == (500, 400)


def test_a_receiver_that_fails_for_one_overdue_duel_stops_no_visitor(player, rival, wait, caplog):
    def crash(duel, **signal):
        if duel.challenger == player:
            raise OSError

    stuck, _other = challenge(player), challenge(rival)
    duel_moved.connect(crash)
    try:
        wait(days=8)
    finally:
        duel_moved.disconnect(crash)
    assert (gold_of(player), gold_of(rival)) == (400, 500)
    assert f"Duel {stuck.pk} is overdue" in caplog.text
    wait(days=0)
    assert gold_of(player) == 500


def test_no_die_falls_for_a_taker_whose_stake_never_arrived(player, rival, wait, monkeypatch):
    take(rival, challenge(player, course="PPP"))
    monkeypatch.setattr(LedgerPurse, "has_arrived", lambda purse, receipt: False)
    wait(days=2)
    assert Match.objects.values_list("state", "throws").get() == ("void", "")
    assert (gold_of(player), gold_of(rival)) == (500, 500)


def test_a_restore_refunds_every_duel_whose_seed_may_be_known(player, rival, audit):
    challenge(player, 10)
    play.roll(LedgerPurse(rival), take(rival, challenge(player, course="OOO")), 1)
    call_command("after_restore")
    assert set(Duel.objects.values_list("state", flat=True)) == {"void"}
    assert (gold_of(player), gold_of(rival)) == (500, 500)
    assert audit() == []


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ({"challenger_won": False}, "does not stand as its match does"),
        ({"payout": 150}, "has other terms"),
        ({"stake_entry": None}, "a stake of -100 is due"),
        ({"closing_entry": None}, "a payout of +200 is due"),
    ],
)
def test_the_audit_finds_a_duel_that_does_not_add_up(player, rival, audit, damage, finding):
    play_duel(player, rival, "OOO")
    Duel.objects.update(**damage)
    assert finding in "\n".join(audit())
