"""Any one right is enough for the pages that it is about."""

import pytest
from django.contrib.auth.models import Permission

from casino.accounts.models import Player
from casino.places.models import Place
from tests.support.forms import submit
from tests.support.game import challenge
from tests.support.linked import link_server
from tests.support.players import PASSWORD, gold_of, make_player

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def holder_of(player, player_client):
    def holder_of(right):
        app, codename = right.split(".")
        Player.objects.filter(pk=player.pk).update(is_staff=True)
        found = Permission.objects.get(content_type__app_label=app, codename=codename)
        player.user_permissions.set([found])
        return player_client

    return holder_of


@pytest.mark.parametrize(
    ("right", "rows"),
    [
        ("accounts.add_player", "accounts/player"),
        ("accounts.delete_player", "accounts/player"),
        ("accounts.correct_gold", "accounts/player"),
        ("accounts.correct_gold", "bridge/identity"),
        ("bridge.delete_server", "bridge/server"),
        ("places.delete_place", "places/place"),
        ("places.view_placenav", "places/place"),
        ("wuerfelkrieg.delete_table", "wuerfelkrieg/table"),
        ("wuerfelkrieg.call_off_duel", "wuerfelkrieg/duel"),
    ],
)
def test_a_right_brings_its_own_list_and_no_other(right, rows, holder_of):
    link_server()
    client = holder_of(right)
    assert f'href="/admin/{rows}/"' in client.get("/admin/").text
    assert client.get(f"/admin/{rows}/").status_code == 200
    assert client.get("/admin/accounts/entry/").status_code == 403


def test_the_right_to_delete_players_is_enough_and_changes_none(holder_of):
    client, page = holder_of("accounts.delete_player"), "/admin/accounts/player/%d/%s/"
    other = make_player("Bertil")
    assert submit(client, page % (other.pk, "change"), name="Sir").status_code == 403
    assert submit(client, page % (other.pk, "delete")).status_code == 200
    assert Player.objects.get(pk=other.pk).is_deleted


def test_the_right_to_add_players_is_enough_and_makes_no_admin(holder_of):
    form = {"username": "Bertil", "password1": PASSWORD, "password2": PASSWORD, "is_staff": "on"}
    done = submit(holder_of("accounts.add_player"), "/admin/accounts/player/add/", **form)
    assert (done.status_code, Player.objects.get(username="Bertil").is_staff) == (200, False)


def test_the_right_to_call_off_duels_is_enough(holder_of):
    duel = challenge(other := make_player("Bertil"))
    address = f"/admin/wuerfelkrieg/duel/{duel.pk}/call-off/"
    done = holder_of("wuerfelkrieg.call_off_duel").post(address, follow=True)
    assert (done.status_code, gold_of(other)) == (200, 500)


def test_the_right_to_change_navs_is_enough_and_changes_no_place(holder_of):
    inn = Place.objects.get(slug="inn")
    changes = {"navs-0-label": "Hinaus", "name": "Spelunke"}
    submit(holder_of("places.change_placenav"), f"/admin/places/place/{inn.pk}/change/", **changes)
    assert (inn.navs.first().label, Place.objects.get(slug="inn").name) == ("Hinaus", inn.name)
