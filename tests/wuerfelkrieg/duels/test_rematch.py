"""A duel has one rematch, whoever asks and however often."""

import pytest

from tests.support.game import offer_on, play_duel, table
from tests.support.players import gold_of
from tests.wuerfelkrieg.duels.test_flow import address_of, said
from wuerfelkrieg.models import Duel


@pytest.fixture
def result(player, rival):
    """Its address. Šárka has won, and holds 600 gold to Alrik's 400."""
    return f"wuerfelkrieg.php?op=duel&duel={play_duel(player, rival, 'PPP').pk}&round=9"


@pytest.mark.parametrize("asker", [0, 1])
def test_a_rematch_challenges_the_other_side(seat, rival_seat, player, rival, result, asker):
    side, pair = [(seat, (player, rival)), (rival_seat, (rival, player))][asker]
    side.open(result)
    assert "Rematch for 100 gold" in said(side)
    side.stake(100)
    new = Duel.objects.latest("pk")
    assert (new.challenger, new.rival, new.stake) == (*pair, 100)


def test_the_second_press_takes_the_first(seat, rival_seat, player, rival, result, audit):
    seat.open(result), rival_seat.open(result)
    seat.stake(100)
    rival_seat.stake(100)
    assert "The stakes are down" in said(rival_seat)
    assert [duel.state for duel in Duel.objects.order_by("pk")] == ["played", "taken"]
    assert (gold_of(player), gold_of(rival), audit()) == (300, 500, [])


def test_who_was_asked_first_sees_that_and_the_seal_of_the_rematch(seat, rival_seat, result):
    seat.open(result)
    seat.stake(100)
    assert offer_on(rival_seat.open(result))[1]["hash"] == Duel.objects.latest("pk").seed_hash
    assert "Alrik has asked for a rematch." in said(rival_seat)


def test_after_a_lost_reply_no_second_rematch_is_offered_or_staked(seat, player, result):
    address, hidden = offer_on(seat.open(result))
    seat.stake(100)
    hidden["hash"] = offer_on(seat.html)[1]["hash"]
    assert offer_on(seat.open(result)) is None
    assert "Alrik has asked for a rematch." in said(seat)
    assert "has its rematch already" in seat.post(address, **hidden, stake=100)
    assert gold_of(player) == 300


def test_a_press_that_took_the_rematch_stakes_nothing_again(seat, rival_seat, rival, result):
    address, hidden = offer_on(rival_seat.open(result))
    seat.open(result)
    seat.stake(100)
    rival_seat.stake(100)
    rival_seat.finish()
    gold = gold_of(rival)
    assert "has its rematch already" in rival_seat.post(address, **hidden, stake=100)
    assert gold_of(rival) == gold


def test_a_rematch_on_an_old_payout_is_not_taken_for_the_new(seat, rival_seat, rival, result):
    address, hidden = offer_on(rival_seat.open(result))
    seat.open(result)
    seat.stake(100)
    table(payout_percent=150)
    rival_seat.post(address, **hidden | {"pays": 150}, stake=100)
    assert (gold_of(rival), Duel.objects.latest("pk").state) == (600, "offered")


@pytest.mark.parametrize(("percent", "is_offered"), [(150, False), (300, True)])
def test_a_rematch_is_offered_only_while_a_duel_pays_the_same(seat, result, percent, is_offered):
    table(payout_percent=percent)
    assert bool(offer_on(seat.open(result))) is is_offered


def test_a_withdrawn_rematch_can_be_asked_for_again(seat, result):
    seat.open(result)
    seat.post(address_of("Withdraw", seat.stake(100)))
    assert offer_on(seat.open(result))
