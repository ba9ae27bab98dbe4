import csv

import pytest
from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from casino.accounts.models import Player
from casino.dicehall.purses import LedgerPurse
from tests.support.game import start_match, table
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import play_series
from wuerfelkrieg import play

REPORT = "/admin/wuerfelkrieg_records/report/"

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def history(player, at):
    table(name="`@=1+1", payout_percent=190)
    table("inn", name="Schänke; hinten")
    with at("2024-02-14 12:00"):
        play_series(player, "WLL")
        play_series(make_player("Berta"), "L", stake=50)
        play_series(player, "W", stake=5, at="inn")


def words(response):
    return " ".join(strip_tags(response.text.replace("<t", " <t")).split())


def test_the_report_shows_each_table_their_sum_a_chart_and_the_faces(admin_client, history):
    response = admin_client.get(REPORT, {"span": "month", "day": "2024-02-01"})
    assert "=1+1 4 2 80 19 61 4 Schänke; hinten 1 1 5 10 -5 0" in words(response)
    assert "All tables 5 – 85 29 56 4" in words(response)
    assert "House take: 56" in words(response)
    assert "How often each face fell" in words(response)
    assert "day=2024-01-31" in response.text
    assert "day=2024-03-01" in response.text


def test_one_table_can_be_picked(admin_client, history):
    response = admin_client.get(REPORT, {"span": "all_time", "table": table("inn").pk})
    assert "House take: -5" in words(response)


def test_the_download_holds_the_same_figures_and_names_stay_text(admin_client, history):
    response = admin_client.get(REPORT, {"span": "week", "day": "2024-02-14", "csv": ""})
    assert "wuerfelkrieg-week-2024-02-12.csv" in response["Content-Disposition"]
    rows = csv.reader(response.content.decode("utf-8-sig").splitlines(), delimiter=";")
    head, casino, inn, both = rows
    assert ";".join(casino[:10]) == "'=1+1;;2024-02-12;2024-02-18;4;2;80;19;61;4"
    assert (inn[0], both[0], head[15]) == ("Schänke; hinten", "All tables", "Face 6")
    assert sum(map(int, both[10:])) == 5 * 3 * 6


def test_it_opens_on_this_month_and_says_when_nothing_was_played(admin_client, history):
    assert "No match was settled" in admin_client.get(REPORT).text


def test_a_period_without_a_single_die_has_no_shares(admin_client, player):
    play.forfeit(LedgerPurse(player), start_match(player))
    assert "House take: 10" in words(response := admin_client.get(REPORT))
    assert "each face" not in response.text


@pytest.mark.parametrize(
    "query",
    ["day=yesterday", "day=9999-12-31&span=week", "span=era&csv", "table=0", f"table={'9' * 30}"],
)
def test_a_bad_selection_is_pointed_out(admin_client, query):
    assert "errorlist" in admin_client.get(f"{REPORT}?{query}").text


@pytest.mark.parametrize("query", ["", "?csv"])
def test_it_takes_its_own_permission(player_client, player, query):
    assert player_client.get(REPORT + query).status_code == 302
    Player.objects.update(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename="change_table"))
    assert player_client.get(REPORT + query).status_code == 403
    assert REPORT not in player_client.get("/admin/").text
    player.user_permissions.set(Permission.objects.filter(codename="view_report"))
    assert player_client.get(REPORT + query).status_code == 200
    assert REPORT in player_client.get("/admin/").text
