"""A host's transactions beside the game's, on the databases that lock rows."""

from threading import Event

import pytest
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import connection, transaction

from gamblers import Gambler
from test_gold import at_once
from wuerfelkrieg import duels, seeds
from wuerfelkrieg.models import Duel, Table
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.testing import play_match

pytestmark = pytest.mark.skipif(connection.vendor == "sqlite", reason="it has one lock")
TIME_TO_GET_STUCK = 0.4


def between(first, move, second):
    """Start the game's move while a host's transaction is between two of its steps."""
    is_halfway = Event()

    def host():
        with transaction.atomic():
            first()
            is_halfway.set()
            Event().wait(TIME_TO_GET_STUCK)
            second()

    return at_once(host, lambda: is_halfway.wait(20) and move())[1]


def lock(user):
    return get_user_model().objects.filter(pk=user.pk).update(password="")


@pytest.mark.parametrize("user_first", [True, False])
def test_a_host_may_change_the_user_and_the_gold_in_either_order(
    transactional_db, gambler, user_first, settings
):
    if getattr(settings, "WUERFELKRIEG_PURSE", "") and not user_first:
        pytest.skip("the game does not know this purse's rows")
    gambler.look()
    steps = [lambda: lock(gambler.user), lambda: gambler.row.update(coins=300)]
    first, second = steps if user_first else steps[::-1]
    between(first, lambda: play_match(gambler.user, 100, wins=True), second)
    assert gambler.coins == 400


def test_a_user_is_deleted_while_a_rival_challenges_them_again(transactional_db, gambler):
    ada, bo = sorted([gambler, Gambler("bo@example.org")], key=lambda each: each.user.pk)
    ada.challenge(10, rival=bo.user.get_username())

    def challenge():
        purse = purse_of(ada.user)
        with pytest.raises(Refusal):
            duels.challenge(purse, Table.objects.get(), 50, seeds.next_hash(purse), "", bo.user)

    doomed = get_user_model().objects.filter(pk=bo.user.pk)
    between(lambda: lock(bo.user), challenge, doomed.delete)
    assert (ada.coins, Duel.objects.get().state) == (500, "void")


def test_several_users_are_deleted_while_the_last_one_plays(transactional_db, gambler):
    everybody = sorted([gambler, Gambler("bo@example.org")], key=lambda each: each.user.pk)
    for each in everybody:
        each.play(10)
    last = everybody[-1].user
    between(
        lambda: lock(last),
        get_user_model().objects.all().delete,
        lambda: play_match(last, 10, wins=True),
    )
    call_command("wuerfelkrieg_audit")
    assert not get_user_model().objects.exists()
