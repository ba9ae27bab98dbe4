"""Threads with connections of their own, released at the same moment."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from threading import Event
from time import sleep

import pytest
from django.db import connection
from django.db.models import F

from casino.accounts import ledger
from casino.accounts.models import Player
from casino.accounts.players import anonymise, shut_out
from casino.dicehall.purses import LedgerPurse
from tests.support.game import challenge, play_duel, start_match, table, take
from tests.support.players import gold_of, make_player
from tests.wuerfelkrieg.test_races import together
from wuerfelkrieg import duels, play, seeds, upkeep
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.records.models import TableDay
from wuerfelkrieg.refusal import Refusal

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]
REPEATS = 8


def race(*actions):
    def run(action):
        try:
            with suppress(Refusal):
                action()
        finally:
            connection.close()

    together(run, actions)


def afresh(player):
    return Player.objects.get(pk=player.pk)


def visit(player):
    return partial(upkeep.catch_up, LedgerPurse(afresh(player)))


def finish(match):
    return partial(play.play_out, LedgerPurse(afresh(match.player)), Match.objects.get(pk=match.pk))


def age(days):
    Duel.objects.filter(state__in=Duel.LIVE).update(moved_at=F("moved_at") - timedelta(days=days))


def test_of_takers_a_withdrawal_and_the_expiry_only_one_gets_the_stake(player, audit):
    takers = [make_player(f"Spieler {number}") for number in range(3)]
    for _repeat in range(REPEATS):
        duel = challenge(player, 10)
        age(8)
        read = [duels.with_players().get(pk=duel.pk) for _action in range(5)]
        race(
            *(partial(duels.take, LedgerPurse(one), read.pop(), "", "inn.php") for one in takers),
            *(partial(duels.give_back, one, Duel.State.WITHDRAWN) for one in read),
            visit(takers[0]),
        )
        upkeep.wind_up(duels.with_players())
        assert sum(map(gold_of, [player, *takers])) == 2000
    assert audit() == []


def test_two_players_take_and_finish_each_other_s_duels(player, rival, audit):
    for _repeat in range(REPEATS):
        mine, theirs = challenge(player, 10), challenge(rival, 10)
        race(partial(take, afresh(rival), mine), partial(take, afresh(player), theirs))
        age(2)
        first, second = Match.objects.filter(state="open")
        race(finish(first), finish(second), finish(first), visit(player), visit(rival))
        assert gold_of(player) + gold_of(rival) == 1000
    assert Duel.objects.filter(state="played").count() == 2 * REPEATS
    assert audit() == []


def test_a_player_is_deleted_while_the_other_finishes(audit):
    for number in range(REPEATS):
        pair = [make_player(f"{side} {number}") for side in ("Erster", "Zweiter")]
        challenger, taker = pair if number % 2 else reversed(pair)
        match = take(taker, challenge(challenger))
        race(finish(match), partial(anonymise, afresh(challenger)))
        assert sorted(map(gold_of, pair)) == [400, 600]
    assert audit() == []


def test_a_duel_ends_while_others_beat_the_house_at_its_table(player, rival, audit):
    others = [make_player(f"Spieler {number}") for number in range(3)]
    for _repeat in range(REPEATS):
        wins = [start_match(one, course="PPP") for one in others]
        race(*map(finish, [*wins, take(rival, challenge(player, 10))]))
    assert not Match.objects.filter(state="open").exists()
    assert audit() == []


def test_nobody_is_left_in_a_duel_with_a_player_who_is_deleted_or_shut_out(player, audit):
    for number in range(REPEATS):
        leaver, duel = make_player(f"Gast {number}"), challenge(player, 10)
        race(
            partial(take, afresh(leaver), duel),
            partial(challenge, afresh(leaver), 10),
            partial(challenge, afresh(player), 10, rival=afresh(leaver)),
            partial(anonymise if number % 2 else shut_out, afresh(leaver)),
        )
        assert not duels.of(leaver).filter(state__in=Duel.LIVE).exists()
        upkeep.end_duels(player)
    assert audit() == []


def test_an_admin_deletes_a_duellist_whom_others_keep_challenging(admin_client, audit):
    def pester(pest, leaver):
        for _time in range(5):
            duels.give_back(challenge(pest, 10, rival=leaver), Duel.State.WITHDRAWN)
        challenge(pest, 10, rival=leaver)

    challenger, *pests = (make_player(f"Spieler {number}") for number in range(4))
    for number in range(REPEATS):
        leaver = make_player(f"Gast {number}")
        take(leaver, challenge(challenger, 10))
        delete = f"/admin/accounts/player/{leaver.pk}/delete/"
        race(
            partial(admin_client.post, delete, {"post": "yes"}),
            *(partial(pester, afresh(pest), afresh(leaver)) for pest in pests),
        )
        assert afresh(leaver).is_deleted
        assert not Duel.objects.filter(state__in=Duel.LIVE).exists()
    assert audit() == []


def test_two_rematches_at_once_make_one_duel(player, rival, audit):
    def ask(purse, last):
        duels.rematch(purse, last, table(), 10, seeds.next_hash(purse), "", "casino.php")

    for _repeat in range(REPEATS):
        last = play_duel(player, rival, None, stake=10)
        race(*(partial(ask, LedgerPurse(afresh(one)), last) for one in (player, rival)))
        assert Duel.objects.get(pk__gt=last.pk).state == "taken"
        upkeep.end_duels(player)
    assert audit() == []


def test_duels_of_several_pairs_end_at_one_table_at_once():
    pairs = [(make_player(f"Links {n}"), make_player(f"Rechts {n}")) for n in range(4)]
    for repeat in range(REPEATS):
        if repeat < REPEATS - 1:
            TableDay.objects.all().delete()  # so that they race for the day's first row
        race(*(finish(take(right, challenge(left, 10))) for left, right in pairs))
    assert Duel.objects.filter(state="played").count() == 4 * REPEATS
    assert TableDay.objects.get().duels == 8


def test_an_admin_corrects_the_gold_of_a_player_who_takes_their_challenge(
    admin_user, admin_client, rival, monkeypatch
):
    duel, is_locked, correct = challenge(admin_user, 10), Event(), ledger.correct

    def slowly(*args, **options):
        is_locked.set()
        sleep(0.3)
        return correct(*args, **options)

    monkeypatch.setattr(ledger, "correct", slowly)
    form = {"amount": 5, "reason": "a slip", "form_id": "1"}
    post = partial(admin_client.post, f"/admin/accounts/player/{rival.pk}/gold/", form)
    race(post, lambda: is_locked.wait(30) and take(afresh(rival), duel))
    assert gold_of(rival) == 495
