"""A browser that sends a form twice drops the first reply, with its cookies, or has taken it."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import base_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from casino.accounts.models import Player
from tests.support.forms import form_on
from tests.support.players import PASSWORD, gold_of, set_gold

pytestmark = pytest.mark.usefixtures("english", "db")

NEW = "vier Asse im Ärmel"
CHANGE = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}


def twin_of(browser):
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(browser.cookies)
    return twin


def first_reply_taken(browser, address, form):
    return [browser.post(address, form, follow=True) for _ in range(2)]


def first_reply_dropped(browser, address, form):
    return [each.post(address, form, follow=True) for each in (twin_of(browser), browser)]


def both_in_flight(browser, address, form):
    """Where a password is hashed, both have passed every check before either writes."""
    both, make_password = Barrier(2, timeout=10), base_user.make_password

    def hash_together(password):
        both.wait()
        return make_password(password)

    def send(sender):
        try:
            both.wait()
            return sender.post(address, form, follow=True)
        finally:
            connection.close()

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as threads:
        patch.setattr(base_user, "make_password", hash_together)
        return list(threads.map(send, [twin_of(browser), browser]))


@pytest.fixture(
    params=[
        first_reply_taken,
        first_reply_dropped,
        pytest.param(both_in_flight, marks=pytest.mark.django_db(transaction=True)),
    ]
)
def send_twice(request):
    def send(client, address, page=None, **typed):
        browser = twin_of(client)
        form = form_on(browser.get(page or address)) | typed
        return [reply.text for reply in request.param(browser, address, form)]

    return send


def test_a_sign_up_sent_twice_makes_one_player_and_logs_them_in(client, send_twice, settings):
    settings.SIGN_UPS_PER_HOUR = 1
    pages = send_twice(client, "/create.php", username="Jörg", password=PASSWORD)
    assert ['data-gold="500"' in page for page in pages] == [True, True]
    assert Player.objects.get().entries.count() == 1


def test_a_login_sent_twice_logs_in(client, player, send_twice):
    pages = send_twice(client, "/login.php", username="Alrik", password=PASSWORD)
    assert ['data-gold="500"' in page for page in pages] == [True, True]


def test_a_password_change_sent_twice_is_stored_and_announced_once(player_client, send_twice):
    pages = send_twice(player_client, "/password.php", **CHANGE)
    [changed] = [page for page in pages if "Your password is changed" in page]
    assert "data-gold" in changed
    assert Player.objects.get().check_password(NEW)


def test_a_top_up_sent_twice_is_paid_and_announced_once(player_client, player, send_twice):
    set_gold(player, 0)
    pages = send_twice(player_client, "/topup.php", "/casino.php")
    assert sorted("slides 100 gold" in page for page in pages) == [False, True]
    assert any("already helped you out" in page for page in pages)
    assert gold_of(player) == 100


def test_a_correction_sent_twice_is_entered_once(admin_client, player, send_twice):
    address = f"/admin/accounts/player/{player.pk}/gold/"
    for page in send_twice(admin_client, address, amount="100", reason="Turnier"):
        assert "Entered in the ledger" in page
    assert gold_of(player) == 600


@pytest.mark.parametrize("address", ["/create.php", "/login.php"])
def test_a_visitors_form_still_needs_its_token(client, player, address):
    form = {"username": "Alrik", "password": PASSWORD}
    assert twin_of(client).post(address, form).status_code == 403


def test_the_sign_up_is_no_way_to_guess_a_password(client, player):
    guess = {"username": "Alrik", "password": "geratenes Wort", "password_again": "geratenes Wort"}
    assert [client.post("/create.php", guess).status_code for _ in range(5)] == [200] * 4 + [429]
    assert "geratenes" not in AccessAttempt.objects.get().post_data


def test_the_sign_up_is_no_login_for_an_older_player(client, player):
    Player.objects.update(date_joined=timezone.now() - timedelta(hours=1))
    assert (
        "is taken" in client.post("/create.php", {"username": "Alrik", "password": PASSWORD}).text
    )


@pytest.mark.parametrize("old", [PASSWORD, "geratenes Wort", NEW])
def test_a_copy_of_the_cookie_from_before_a_password_change_is_no_login(player_client, old):
    copy = Client()
    copy.cookies = deepcopy(player_client.cookies)
    player_client.post("/password.php", CHANGE)
    assert copy.post("/password.php", CHANGE | {"old_password": old}).url.startswith("/login.php")
    assert "data-gold" not in copy.get("/casino.php").text
