"""Composing a long run of accents takes quadratic time, so no such text may get that far."""

import unicodedata

import pytest
from django.test import Client

from casino.accounts.login_locks import throttled_name
from tests.support.forms import admin_pages, form_on
from tests.support.game import offer_on
from tests.support.players import PASSWORD, gold_of

pytestmark = pytest.mark.usefixtures("english", "db")

ACCENTS = "a" + "\u0301\u0316" * 3000
TOO_LONG = "Ensure this value has at most"


@pytest.fixture(autouse=True)
def no_long_text_is_composed(monkeypatch):
    normalize = unicodedata.normalize

    def watched(form, text):
        if len(text) >= len(ACCENTS):
            pytest.fail("a long text was composed")
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)


@pytest.mark.parametrize("address", ["/login.php", "/create.php", "/admin/login/"])
@pytest.mark.parametrize("field", ["username", "password"])
def test_a_visitors_overlong_name_or_password_is_refused_by_its_length(client, address, field):
    form = {"username": "Alrik", "password": PASSWORD, field: ACCENTS}
    assert TOO_LONG in client.post(address, form).text


@pytest.mark.parametrize("address", ["/login.php", "/create.php", "/admin/login/", "/logout.php"])
@pytest.mark.parametrize("start", ["/", "//", "http://"])
def test_an_overlong_next_page_is_ignored(admin_user, address, start):
    name = "Neuling" if address == "/create.php" else admin_user.username
    form = {"username": name, "password": PASSWORD, "next": start + ACCENTS}
    assert Client().post(address, form).url == "/"


@pytest.mark.parametrize("field", ["old_password", "new_password1", "new_password2"])
def test_an_overlong_password_is_refused_when_changing_it(player_client, field):
    assert TOO_LONG in player_client.post("/password.php", {field: ACCENTS}).text


@pytest.mark.parametrize("field", ["stake", "word", "rival"])
def test_a_challenge_with_an_overlong_text_is_refused(player_client, player, field):
    address, hidden = offer_on(player_client.get("/wuerfelkrieg.php?op=duels").text)
    player_client.post(f"/{address}", hidden | {"stake": 10, field: ACCENTS}, follow=True)
    assert gold_of(player) == 500
    player_client.post(f"/{address}", hidden | {"stake": 10})
    assert gold_of(player) == 490


def test_the_login_lock_cuts_a_name_before_it_reads_it(rf):
    assert len(throttled_name(rf.post("/", {"username": ACCENTS}), None)) <= 255


def test_every_search_box_refuses_an_overlong_text(admin_client):
    pages = [
        page for page in admin_pages("changelist") if 'name="q"' in admin_client.get(page).text
    ]
    assert len(pages) >= 4
    for page in pages:
        assert TOO_LONG in admin_client.get(page, {"q": ACCENTS}).text, page


@pytest.mark.slow
def test_every_admin_form_refuses_overlong_texts(admin_client, player):
    own = [f"/admin/accounts/player/{player.pk}/{part}/" for part in ("gold", "password")]
    for page in [*admin_pages("add", "change"), *own]:
        form = form_on(admin_client.get(page))
        texts = [name for name, value in form.items() if isinstance(value, str)]
        typed = [name for name in texts if not name.endswith(("_FORMS", "-id", "token"))]
        response = admin_client.post(page, form | dict.fromkeys(typed, f"http://{ACCENTS}"))
        assert response.status_code == 403 or TOO_LONG in response.text, page
