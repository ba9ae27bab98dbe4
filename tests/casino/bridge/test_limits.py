"""A server's daily limit, as an honest service keeps it, and the service's limits on a server."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.db.models import F

from casino.accounts.models import Player
from casino.bridge import identities
from casino.dicehall.purses import LedgerPurse
from tests.casino.bridge.test_duels import alrik, answer, kill_the_dragon, post, sarka  # noqa: F401
from tests.support.linked import LOSS, WIN, Guest, book, history_that_gets_lost, link_server
from wuerfelkrieg.models import Match


def limit(guest, gold):
    guest.account.goldaday, guest.account.goldtoday = gold, 0


@pytest.mark.parametrize(("course", "reason"), [(LOSS, "lose only 50"), (WIN, "win only 50")])
def test_a_stake_that_could_pass_the_daily_limit_is_refused_with_the_reason(guest, course, reason):
    limit(guest, 150)
    guest.play(100, course)
    guest.stake(100)
    assert f"you may {reason} more" in guest.words
    assert Match.objects.count() == 1
    guest.play(50, course)
    assert abs(guest.gold - 1000) == 150


@pytest.mark.parametrize("sign", [1, -1])
def test_gold_that_fits_no_single_day_moves_day_by_day(guest, sign, audit):
    book(guest, sign * 700)
    moved = []
    for _day in range(4):
        limit(guest, 300)
        guest.click(lost=True)
        moved.append(guest.click()["gold"] + guest.click()["gold"])
        assert ("reached: 300 gold a real day" in guest.words) == (len(moved) < 3)
    assert moved == [sign * 300, sign * 300, sign * 100, 0]
    assert guest.player.last_entry == 1
    assert audit() == []


@pytest.mark.parametrize(("owed", "today"), [(900, 0), (900, 300), (-900, 0)])
def test_a_restore_keeps_what_the_limit_has_put_off_since_the_backup(guest, owed, today, audit):
    book(guest, owed)
    with history_that_gets_lost():
        guest.account.goldaday, guest.account.goldtoday = 300, today
        guest.click()
    call_command("after_restore")
    for _day in range(4):
        limit(guest, 300)
        guest.click(lost=True)
        guest.click()
    assert guest.gold == 1000 + owed
    assert audit() == []


def test_a_pot_that_the_limit_keeps_waiting_is_not_forfeited(alrik, sarka, audit):  # noqa: F811
    post(alrik, LOSS)
    answer(sarka)
    sarka.finish()
    alrik.account.goldaday = alrik.account.goldtoday = 500
    assert alrik.click()["gold"] == 0
    assert "You have won your duel" in alrik.words
    alrik.stake(10)
    assert (alrik.gold, Match.objects.count()) == (900, 1)
    kill_the_dragon(alrik)
    limit(alrik, 500)
    alrik.click()
    assert alrik.gold == 250
    assert audit() == []


@pytest.mark.parametrize("seed", range(4))
def test_any_backlog_arrives_whole_and_within_the_limit(guest, seed):
    chance = Random(seed)
    amounts = [chance.randint(-400, 500) for _ in range(chance.choice([3, 70]))]
    guest.account.gold = 100_000
    book(guest, *amounts)
    for _day in range(60):
        limit(guest, 350)
        for _click in range(3):
            older = replace(guest.account)
            guest.click(lost=chance.random() < 0.2)
            assert abs(guest.account.goldtoday) <= 350
            if chance.random() < 0.1:
                guest.account = older
        if guest.account.cursor.endswith(f".{len(amounts)}"):
            break
    assert guest.gold == 100_000 + sum(amounts)


def test_a_server_brings_only_so_many_new_players_an_hour(server, guest, monkeypatch):
    monkeypatch.setattr(identities, "MOST_NEW_AN_HOUR", 2)
    Guest(server, acctid=2, login="Berta")
    refused = guest.send(acctid=3, login="Kunz", cursor="")
    assert (refused.status_code, Player.objects.count()) == (429, 2)
    assert "2 new players within an hour" in refused.text
    guest.play()
    Guest(link_server("Rabenhorst"))
    Player.objects.update(date_joined=F("date_joined") - timedelta(hours=1))
    Guest(server, acctid=3, login="Kunz")


def test_a_search_by_name_reads_no_player_of_another_server(guest):
    Guest(link_server("Rabenhorst"))
    assert list(LedgerPurse(guest.player).users_called("Ö")) == [guest.player]
