from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from casino.accounts import login_locks
from casino.accounts.forms import ChangePasswordForm
from casino.accounts.models import Player
from tests.support.players import PASSWORD, make_player

pytestmark = pytest.mark.usefixtures("english", "db")


def log_in(name, password=PASSWORD, address="127.0.0.1"):
    form = {"username": name, "password": password}
    return Client().post("/login.php", form, REMOTE_ADDR=address).status_code


def is_logged_in(client):
    return client.get("/wuerfelkrieg.php").status_code == 200


@pytest.mark.parametrize("typed", ["Jörg Weiß", "JÖRG WEISS", " jo\u0308rg \xa0weiß "])
def test_a_login_ignores_case_spacing_and_composition(typed):
    make_player("Jörg Weiß")
    assert log_in(typed) == 302


@pytest.mark.parametrize("typed", ["Jorg", "Jörg\0", "x" * 5000], ids=["plain", "nul", "long"])
def test_another_name_is_no_login(typed):
    make_player("Jörg")
    assert log_in(typed) == 200


def test_five_wrong_passwords_lock_that_name_at_that_address_for_a_while(player):
    make_player("Bertil")
    tries = [log_in(name, "falsch") for name in ("Alrik", "ALRIK", "alrik", " Alrik", "aLrik")]
    assert tries == [200, 200, 200, 200, 429]
    assert log_in("Alrik") == 429
    assert log_in("Bertil") == log_in("Alrik", address="127.0.0.2") == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert log_in("Alrik") == 302


def test_locking_one_name_leaves_the_same_name_without_its_umlaut_alone():
    make_player("Jörg"), make_player("Jorg")
    assert [log_in("Jörg", "falsch") for _ in range(5)][-1] == 429
    assert (log_in("Jorg"), log_in("Jörg")) == (302, 429)


def test_a_lock_from_a_clock_that_ran_ahead_ends_when_the_clock_is_set_right(player):
    assert [log_in("Alrik", "falsch") for _ in range(5)][-1] == 429
    AccessAttempt.objects.update(attempt_time=timezone.now() + timedelta(days=365))
    assert not login_locks.is_locked_out(player)
    assert (log_in("Alrik", "falsch"), log_in("Alrik")) == (200, 302)


def test_a_logout_ends_the_session_for_a_copy_of_its_cookie_too(player_client):
    copy = Client()
    copy.cookies["sessionid"] = player_client.cookies["sessionid"].value
    assert is_logged_in(copy)
    player_client.post("/logout.php")
    assert not is_logged_in(copy)


def test_an_expired_session_is_no_login(player_client):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert not is_logged_in(player_client)


def test_locking_a_player_ends_their_login(player_client):
    Player.objects.update(is_active=False)
    assert not is_logged_in(player_client)
    assert log_in("Alrik") == 200


def test_a_player_changes_their_password_and_stays_logged_in(player_client):
    new = "vier Asse im Ärmel"
    form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert player_client.post("/password.php", form).status_code == 302
    assert is_logged_in(player_client)
    assert (log_in("Alrik"), log_in("Alrik", new)) == (200, 302)


def test_a_password_change_does_not_undo_a_ban_that_lands_meanwhile(player, rf):
    new = "vier Asse im Ärmel"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    request = rf.post("/password.php")
    request.user = player
    form = ChangePasswordForm(request, fields)
    assert form.is_valid()
    Player.objects.update(is_active=False)
    assert form.store()
    stored = Player.objects.get()
    assert (stored.is_active, stored.check_password(new)) == (False, True)


def test_the_logout_address_alone_only_offers_the_button(player_client):
    assert player_client.get("/logout.php").status_code == 200
    assert is_logged_in(player_client)


def test_an_admin_changes_their_password_on_the_same_page_as_everyone(admin_client):
    assert admin_client.get("/admin/password_change/").url == "/password.php"


def test_the_lock_counts_an_ipv6_network_as_one_address(player):
    tries = [log_in("Alrik", "falsch", f"2001:db8:0:1::{host}") for host in range(5)]
    assert tries == [200, 200, 200, 200, 429]
    assert log_in("Alrik", address="2001:db8:0:1:ffff::9") == 429
    assert log_in("Alrik", address="2001:db8:0:2::1") == 302
