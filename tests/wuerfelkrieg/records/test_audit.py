from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from tests.support.game import play_duel, table
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import play_series
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.records import recount
from wuerfelkrieg.records.models import ALL_TIME, LastVisit, Standing, TableDay


@pytest.fixture(autouse=True)
def history(player, at):
    with at("2026-12-27 23:30"):
        play_series(player, "WWL")
    with at("2026-12-28 00:30"):
        play_series(player, "W", at="inn")
        play_series(make_player("Berta"), "LW")


def test_totals_written_at_settlement_are_in_order():
    assert list(recount.findings()) == []


@pytest.mark.parametrize("model", [Standing, TableDay])
def test_every_wrong_figure_is_named(model):
    figures = {field.name for field in model._meta.concrete_fields}
    figures -= {field.name for field in model._meta.pk_fields}
    row = model.objects.filter(pk=model.objects.first().pk)
    assert len(figures) >= 7
    for figure in figures:
        row.update(**{figure: F(figure) + 1})
        (finding,) = recount.findings()
        assert f": {figure} is " in finding
        row.update(**{figure: F(figure) - 1})


@pytest.mark.parametrize("model", [Standing, LastVisit, TableDay])
def test_a_missing_row_is_named(model):
    name = str(row := model.objects.first())
    row.delete()
    assert list(recount.findings()) == [f"{name}: missing"]


def test_a_row_without_matches_is_named():
    row = TableDay.objects.create(day="2020-02-02", table=table(), matches=1)
    assert list(recount.findings()) == [f"{row}: no match accounts for it"]


def test_the_command_fails_on_broken_totals_until_they_are_recounted(player):
    Standing.objects.filter(player=player, period=ALL_TIME).update(net=9000)
    with pytest.raises(CommandError):
        call_command("audit", stdout=(said := StringIO()))
    assert "all time: net is 9000, but the matches give 20" in said.getvalue()
    call_command("recount", stdout=StringIO())
    call_command("audit", stdout=StringIO())


def test_past_days_stand_after_a_change_of_time_zone(settings, player, at):
    with at("2026-12-28 00:40"):
        play_duel(player, make_player("Cora"), "PPP")
        settings.TIME_ZONE = "UTC"
        play_series(player, "W")  # it is Sunday again
    assert list(recount.findings()) == []
    days = TableDay.objects.filter(table=table()).order_by("day").values_list("matches", "duels")
    assert list(days) == [(4, 0), (2, 1)]


def test_an_upgrade_stores_the_days_of_earlier_matches_and_duels(settings, player, at):
    with at("2026-12-28 00:40"):
        play_duel(player, make_player("Cora"), "PPP")
    Match.objects.update(closed_on=None)
    Duel.objects.update(moved_on=None)
    assert list(recount.findings()) == []
    migration = import_module("wuerfelkrieg.migrations.0009_fill_days_of_play")
    migration.fill(apps, connection.schema_editor())
    settings.TIME_ZONE = "UTC"
    assert list(recount.findings()) == []
