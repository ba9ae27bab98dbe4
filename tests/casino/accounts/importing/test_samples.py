"""Each edition's dump, from the command to the login page."""

import json

import pytest
from django.contrib.auth.hashers import get_hasher, identify_hasher
from django.core.management import call_command
from django.urls import reverse

from casino.accounts.models import Entry, Player
from casino.logd import passwords
from casino.logd.dumps import read_accounts
from tests.casino.logd.dumps.support import SAMPLES
from wuerfelkrieg.formats import colours

from .support import everything_stored, import_logd, logs_in, purses

EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


@pytest.fixture(params=EXPECTED, ids=lambda sample: sample["edition"])
def sample(request, db):
    import_logd(SAMPLES / request.param["file"], edition=request.param["edition"])
    return request.param


def test_each_purse_is_one_import_entry_and_no_start_gold(sample):
    expected = {player["login"]: player["gold"] for player in sample["players"]}

    assert purses() == expected
    assert sorted(Entry.objects.values_list("player__username", "kind", "amount", "total")) == [
        (login, "import", gold, gold) for login, gold in sorted(expected.items())
    ]


def test_old_passwords_open_the_login_page_and_are_replaced_there(sample, client):
    for expected in sample["players"]:
        login, password = expected["login"], expected["password"]

        assert logs_in(client, login.upper(), password) is expected["can_log_in"]

        if expected["can_log_in"]:
            assert identify_hasher(Player.objects.get(username=login).password) is get_hasher()
            assert logs_in(client, login, password)


def test_the_old_hash_is_no_password_and_only_bcrypt_is_kept(sample, client):
    stored = str(everything_stored())

    for account in read_accounts(SAMPLES / sample["file"]):
        assert not logs_in(client, account.login, account.password_hash)
        assert (account.password_hash in stored) is not bool(
            passwords.MD5.fullmatch(account.password_hash)
        )


def test_a_player_finds_their_coloured_name_and_their_gold(sample, client):
    logs_in(client, "Alrik", "geheim")

    page = client.get(reverse("home"), follow=True).text

    assert colours.to_html("`^Ritter `@Alrik`0") in page
    assert 'data-gold="1550"' in page


def test_nobody_gains_admin_rights(sample):
    assert set(Player.objects.values_list("is_staff", "is_superuser")) == {(False, False)}


def test_a_second_run_changes_nothing(sample):
    before = everything_stored()

    summary = import_logd(SAMPLES / sample["file"], edition=sample["edition"])

    assert everything_stored() == before
    assert summary == [
        "Imported 0 players with 0 gold.",
        "Skipped 6 players.",
        "  6: imported before",
    ]


def test_the_books_add_up_after_an_import(sample, capsys):
    call_command("audit")

    assert "The books add up" in capsys.readouterr().out


def test_the_admin_can_open_a_player_who_has_not_logged_in_yet(sample, admin_client):
    player = Player.objects.get(username="Jörg")

    page = admin_client.get(reverse("admin:accounts_player_change", args=[player.pk]))

    assert page.status_code == 200
    assert player.password[-20:] not in page.text
