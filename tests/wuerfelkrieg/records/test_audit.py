from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from tests.support.game import table
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import play_series
from wuerfelkrieg.records import audit
from wuerfelkrieg.records.models import ALL_TIME, LastVisit, Standing, TableDay


@pytest.fixture(autouse=True)
def history(player, at):
    with at("2026-12-27 23:30"):
        play_series(player, "WWL")
    with at("2026-12-28 00:30"):
        play_series(player, "W", at="inn")
        play_series(make_player("Berta"), "LW")


def test_totals_written_at_settlement_are_in_order():
    assert list(audit.findings()) == []


@pytest.mark.parametrize("model", [Standing, TableDay])
def test_every_wrong_figure_is_named(model):
    figures = {field.name for field in model._meta.concrete_fields}
    figures -= {field.name for field in model._meta.pk_fields}
    row = model.objects.filter(pk=model.objects.first().pk)
    assert len(figures) >= 7
    for figure in figures:
        row.update(**{figure: F(figure) + 1})
        (finding,) = audit.findings()
        assert f": {figure} is " in finding
        row.update(**{figure: F(figure) - 1})


@pytest.mark.parametrize("model", [Standing, LastVisit, TableDay])
def test_a_missing_row_is_named(model):
    name = str(row := model.objects.first())
    row.delete()
    assert list(audit.findings()) == [f"{name}: missing"]


def test_a_row_without_matches_is_named():
    row = TableDay.objects.create(day="2020-02-02", table=table(), matches=1)
    assert list(audit.findings()) == [f"{row}: no match accounts for it"]


def test_the_command_fails_on_broken_totals_until_they_are_recounted(player):
    Standing.objects.filter(player=player, period=ALL_TIME).update(net=9000)
    with pytest.raises(CommandError):
        call_command("audit", stdout=(said := StringIO()))
    assert "all time: net is 9000, but the matches give 20" in said.getvalue()
    call_command("recount", stdout=StringIO())
    call_command("audit", stdout=StringIO())


def test_a_recount_moves_the_days_to_a_new_time_zone(settings):
    settings.TIME_ZONE = "UTC"
    assert list(audit.findings())
    call_command("recount", stdout=StringIO())
    assert list(audit.findings()) == []
    assert {str(row.day) for row in TableDay.objects.all()} == {"2026-12-27"}
