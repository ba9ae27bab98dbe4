import pytest
from django.contrib.messages import get_messages

from casino.places.models import Place
from tests.support.game import play_match, table
from wuerfelkrieg.models import Table

pytestmark = pytest.mark.usefixtures("english")

LIST = "/admin/wuerfelkrieg/table/"


def add_table(admin_client, **changes):
    form = {
        "name": "`$Hinterzimmer",
        "slug": "cellar",
        "is_open": "on",
        "stakes": "1.000 / 5",
        "payout_percent": "195",
        "place": Place.objects.get(slug="inn").pk,
        "add_nav": "on",
        "opponent": "Olga",
    }
    return admin_client.post(f"{LIST}add/", form | changes)


def test_a_new_table_is_playable_from_its_place_at_once(admin_client, seat):
    assert add_table(admin_client).url == LIST
    assert table("cellar").stakes == "5, 1000"
    assert 'href="/wuerfelkrieg.php?table=cellar"' in seat.open("inn.php")
    assert "a win pays 9<" in seat.open("wuerfelkrieg.php?table=cellar")
    assert 'href="/inn.php"' in seat.html


def test_the_house_edge_stands_beside_the_payout(admin_client):
    add_table(admin_client)
    for address in (LIST, f"{LIST}{table('cellar').pk}/change/"):
        assert ">2.5 %<" in admin_client.get(address).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stakes": "10, zehn"}, "“zehn” is not a whole number"),
        ({"stakes": "100, 2,500"}, "one stake or two"),
        ({"stakes": "0"}, "at least 1 gold"),
        ({"payout_percent": "99"}, "greater than or equal to 100"),
        ({"payout_percent": ""}, "required"),
        ({"daily_limit": "0"}, "greater than or equal to 1"),
        ({"place": ""}, "Choose a place"),
        ({"return_to": "javascript:alert(1)"}, "Enter a page such as inn.php"),
        ({"slug": "Keller 2"}, "Use only a-z"),
        ({"slug": "inn"}, "already exists"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(admin_client, change, cause):
    assert cause in add_table(admin_client, **change).text
    assert Table.objects.count() == 2


def test_an_unused_table_goes_with_its_nav_and_a_used_one_stays(admin_client, player):
    play_match(player)
    for slug, status in [("casino", 403), ("inn", 302)]:
        response = admin_client.post(f"{LIST}{table(slug).pk}/delete/", {"post": "yes"})
        assert response.status_code == status
    assert "wuerfelkrieg.php" not in admin_client.get("/inn.php").text


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        ({"return_to": "inn.php?x=1"}, []),
        ({"stakes": "1, 10"}, ["At a stake of 1, a win only pays the stake back."]),
    ],
)
def test_a_likely_slip_is_saved_with_a_warning(admin_client, change, warnings):
    told = get_messages(add_table(admin_client, **change).wsgi_request)
    assert [str(message) for message in told if message.level_tag == "warning"] == warnings
