from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier, BrokenBarrierError
from unittest import mock

import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from casino.accounts.players import anonymise
from casino.dicehall.purses import LedgerPurse
from tests.support.game import click, click_stake, start_match, table
from tests.support.linked import Guest, link_server
from tests.support.players import gold_of, make_player
from tests.wuerfelkrieg.records.support import WIN, play_series
from wuerfelkrieg import play
from wuerfelkrieg.records import recount, totals
from wuerfelkrieg.records.models import ALL_TIME, LastVisit, Standing, TableDay

FIGURES = ("wins", "losses", "net", "biggest_win", "streak", "best_streak")


def figures(player, period=ALL_TIME):
    return Standing.objects.values_list(*FIGURES).get(player=player, period=period)


def test_a_standing_follows_wins_and_losses(player):
    play_series(player, "LWWW")
    play_series(player, "LW", stake=100)
    play_series(player, "W", stake=50)
    assert figures(player) == (5, 2, 70, 100, 2, 3)


def test_a_week_begins_afresh_on_monday_in_the_configured_zone(player, at):
    with at("2027-01-03 23:59"):
        play_series(player, "WW", stake=50)
    with at("2027-01-04 00:01"):
        play_series(player, "W")
    assert figures(player, 202653) == (2, 0, 100, 50, 2, 2)
    assert figures(player, 202701) == (1, 0, 10, 10, 1, 1)
    assert figures(player) == (3, 0, 110, 50, 3, 3)
    assert sorted(TableDay.objects.values_list("day", "matches")) == [
        (date(2027, 1, 3), 2),
        (date(2027, 1, 4), 1),
    ]


def test_a_table_counts_gold_and_the_faces_of_both_sides(player):
    table(payout_percent=195)
    won, lost = play_series(player, "WL")
    day = TableDay.objects.get()
    assert (day.matches, day.staked, day.paid, day.promised) == (2, 20, 19, 38)
    dice = [die for played in won.rounds + lost.rounds for throw in played for die in throw]
    for face in range(1, 7):
        assert getattr(day, f"face_{face}") == dice.count(face)


def test_a_forfeit_is_a_loss(player):
    play_series(player, "W")
    play.forfeit(LedgerPurse(player), start_match(player, 50))
    assert figures(player) == (1, 1, -40, 10, 0, 1)


def test_an_open_or_void_match_counts_for_nothing(player):
    play.void(LedgerPurse(player), start_match(player))
    start_match(player)
    assert not any(model.objects.exists() for model in (Standing, LastVisit, TableDay))


def test_a_linked_player_stands_in_the_circle_of_their_server(db):
    Guest(server := link_server()).play()
    assert {standing.circle for standing in Standing.objects.all()} == {server.pk}
    assert list(recount.findings()) == []


def test_a_deleted_player_loses_their_standing_but_the_table_keeps_its_totals(player):
    play_series(player, "W")
    play.roll(LedgerPurse(player), start_match(player), 1)
    anonymise(player)
    assert not Standing.objects.exists()
    assert TableDay.objects.get().matches == 2
    assert list(recount.findings()) == []


def test_a_settlement_whose_totals_fail_pays_nothing(player):
    match = start_match(player, course=WIN)
    with (
        mock.patch.object(totals, "figures_of", side_effect=DatabaseError),
        pytest.raises(DatabaseError),
    ):
        play.play_out(LedgerPurse(player), match)
    assert (gold_of(player), Standing.objects.count()) == (490, 0)


def test_the_totals_cost_a_settlement_six_statements(player):
    (match,) = play_series(player, "W")
    with CaptureQueriesContext(connection) as statements:
        totals.count(match, LedgerPurse(player))
    assert len(statements) == 6


@pytest.mark.skipif(connection.vendor != "mysql", reason="only MariaDB locks what it scans")
def test_a_settlement_on_a_new_day_scans_no_other_player_s_rows(player, at):
    with at("2027-01-03 12:00"):
        play_series(player, "W")
        play_series(make_player("Rivalin"), "W")
    with at("2027-01-04 12:00"), CaptureQueriesContext(connection) as statements:
        play_series(player, "W")
    updates = [each["sql"] for each in statements if each["sql"].startswith("UPDATE")]
    assert any("lastvisit" in update for update in updates)
    with connection.cursor() as cursor:
        for update in updates:
            cursor.execute(f"EXPLAIN {update}")
            assert cursor.fetchone()[3] in ("const", "range"), update


def test_players_who_settle_at_once_at_two_tables_are_all_counted(transactional_db):
    players = [make_player(f"Zocker {number}") for number in range(8)]
    together = Barrier(len(players), timeout=30)

    def play_on(player):
        try:
            for turn in range(6):
                match = click_stake(player, at=("casino", "inn")[turn % 2]).context["match"]
                together.wait()
                click(player, op="finish", match=match.pk, round=1)
        except BrokenBarrierError:
            pass  # so that the error of the player who is missing shows
        finally:
            connection.close()

    with ThreadPoolExecutor(len(players)) as pool:
        list(pool.map(play_on, players))
    days = TableDay.objects.all()
    assert sum(day.matches for day in days) == 48
    assert sum(day.new_in_all_time for day in days) == 16
    assert sum(day.paid - day.staked for day in days) == sum(gold_of(p) - 500 for p in players)
    assert list(recount.findings()) == []
