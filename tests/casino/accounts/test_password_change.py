import pytest
from axes.models import AccessAttempt
from django.test import Client

from casino.accounts.models import Player
from tests.support.players import PASSWORD

pytestmark = pytest.mark.usefixtures("english")

NEW = "vier Asse im Ärmel"


def change(client, old, new=NEW, address="/password.php"):
    return client.post(address, {"old_password": old, "new_password1": new, "new_password2": new})


def log_in(name, password=PASSWORD):
    return Client().post("/login.php", {"username": name, "password": password}).status_code


def test_the_current_password_as_the_new_one_does_not_excuse_a_wrong_old_one(player_client):
    assert "not your password" in change(player_client, "geraten", new=PASSWORD).text


def test_a_login_that_a_change_has_ended_does_not_get_back_in(player, player_client):
    player.set_password(NEW)
    player.save()
    assert change(player_client, "geraten").url.startswith("/login.php")
    assert "data-gold" not in player_client.get("/casino.php").text


@pytest.mark.parametrize(("who", "name"), [("player_client", "Alrik"), ("admin_client", "Wirtin")])
def test_wrong_old_passwords_lock_the_form_and_the_login(request, db, who, name):
    client = request.getfixturevalue(who)
    assert [change(client, "geraten").status_code for _ in range(5)] == [200] * 4 + [429]
    assert (change(client, PASSWORD).status_code, log_in(name)) == (429, 429)
    noted = AccessAttempt.objects.get().post_data
    assert "geraten" not in noted
    assert "Asse" not in noted


def test_wrong_passwords_at_the_admins_login_lock_it(client, admin_user):
    guess = {"username": "Wirtin", "password": "geraten"}
    assert [client.post("/admin/login/", guess).status_code for _ in range(5)] == [200] * 4 + [429]


def test_an_admin_cannot_reset_their_own_password_without_the_old_one(admin_client, admin_user):
    form = {"password1": NEW, "password2": NEW}
    reply = admin_client.post(f"/admin/accounts/player/{admin_user.pk}/password/", form)
    assert (reply.url, log_in("Wirtin")) == ("/password.php", 302)


def test_a_linked_player_has_no_password_to_reset(admin_client):
    linked = Player.objects.create(username="Alrik@Drachenhort", gold=None)
    form = {"password1": NEW, "password2": NEW}
    reply = admin_client.post(f"/admin/accounts/player/{linked.pk}/password/", form)
    linked.refresh_from_db()
    assert (reply.status_code, linked.check_password(NEW)) == (403, False)
