from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.utils import timezone

from casino.accounts import sign_up_limit
from casino.accounts.models import Player
from casino.models import SignUpCount
from tests.support.players import PASSWORD
from tests.support.visitors import Visitor


def sign_up(name, address, password=PASSWORD):
    fields = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post("/create.php", fields).status_code


@pytest.fixture
def one_sign_up_an_hour(db, settings, monkeypatch):
    settings.SIGN_UPS_PER_HOUR = 1
    now = timezone.now()
    monkeypatch.setattr(sign_up_limit.timezone, "now", lambda: now)


@pytest.mark.parametrize(
    ("first", "neighbour", "stranger"),
    [
        ("203.0.113.5", "::ffff:203.0.113.5", "203.0.113.6"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
    ],
)
def test_sign_ups_are_limited_by_address(one_sign_up_an_hour, first, neighbour, stranger):
    assert sign_up("Alrik", first) == 302
    assert sign_up("Boron", neighbour) == 429
    assert sign_up("Cella", stranger) == 302
    assert {player.username for player in Player.objects.all()} == {"Alrik", "Cella"}


def test_a_form_with_a_mistake_does_not_count(one_sign_up_an_hour):
    assert sign_up("Alrik", "203.0.113.5", password="short") == 200
    assert sign_up("Alrik", "203.0.113.5") == 302


def test_the_limit_lifts_and_old_counts_are_forgotten(one_sign_up_an_hour):
    sign_up("Alrik", "203.0.113.5")
    SignUpCount.objects.update(hour=F("hour") - timedelta(hours=2))
    assert sign_up("Boron", "203.0.113.5") == 302
    assert SignUpCount.objects.count() == 1


def test_the_limit_holds_across_workers(install_on_test_database):
    server = install_on_test_database.serve("--workers=2", CASINO_SIGN_UPS_PER_HOUR="3")
    with ThreadPoolExecutor(10) as pool:
        pages = list(pool.map(lambda n: Visitor(server.url).sign_up(f"Gast {n}"), range(10)))
    admitted = Player.objects.filter(is_staff=False).count()
    # Two counts, if the clock struck the hour meanwhile.
    assert 3 <= admitted <= 3 * SignUpCount.objects.count() <= 6
    assert sorted(page.status for page in pages) == [200] * admitted + [429] * (10 - admitted)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_body_over_a_megabyte_is_refused(client, db, as_file):
    ballast = "x" * 2**20
    fields = {"username": "Alrik", "password": PASSWORD}
    fields["ballast"] = BytesIO(ballast.encode()) if as_file else ballast
    response = client.post("/create.php", fields)
    assert response.status_code == 413
    assert 'href="/casino.php"' in response.text
    assert not Player.objects.exists()


def test_a_login_clears_expired_sessions_and_keeps_the_others(client, player):
    for key, days in [("expired", -1), ("current", 1)]:
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days))
    client.post("/login.php", {"username": player.username, "password": PASSWORD})
    assert set(Session.objects.values_list("pk", flat=True)) == {
        "current",
        client.session.session_key,
    }
