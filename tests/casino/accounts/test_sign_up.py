from importlib import import_module
from zlib import crc32

import pytest
from django.apps import apps

from casino.accounts.models import Player
from casino.accounts.names import look_of
from tests.support.players import PASSWORD, make_player

pytestmark = pytest.mark.usefixtures("english", "db")


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/create.php?c=1-120000", {"username": name, "password": password, **more})


def test_a_new_player_is_logged_in_with_500_gold_from_the_ledger(client):
    assert sign_up(client, " Jo\u0308rg  der Kühne ", next="/inn.php").url == "/inn.php"
    player = Player.objects.get()
    assert player.username == "Jörg der Kühne"
    assert list(player.entries.values_list("kind", "amount")) == [("start", 500)]
    assert 'data-gold="500"' in client.get("/inn.php").text


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("JÖRG", "ein anderes Wort", "name is taken"),
        ("J", PASSWORD, "2 to 30 characters"),
        ("J" * 31, PASSWORD, "2 to 30 characters"),
        ("<b>Jan", PASSWORD, "may hold letters"),
        ("Jan@Server", PASSWORD, "may hold letters"),
        ("...", PASSWORD, "needs a letter"),
        ("\u3164\u3164", PASSWORD, "invisible"),
        ("Jan\u115f", PASSWORD, "invisible"),
        ("Jan \uffa0", PASSWORD, "invisible"),
        ("J\u0430n", PASSWORD, "mix alphabets"),
        ("Ｊａｎ", PASSWORD, "ordinary letters: Jan"),
        ("\u0421\u043e\u0440\u0430", PASSWORD, "like that of the player Copa"),
        ("CoIa", PASSWORD, "like that of the player Cola"),
        ("Co1a", PASSWORD, "like that of the player Cola"),
        ("C0la", PASSWORD, "like that of the player Cola"),
        ("Jan der Kühne", "jan der kühne", "too similar to the name"),
        ("Jan", "kurz", "too short"),
        ("Jan", "password", "too common"),
    ],
)
def test_a_refused_sign_up_names_its_cause(client, name, password, cause):
    for taken in ("Jörg", "Cola", "Copa"):
        make_player(taken)
    assert cause in sign_up(client, name, password).text
    assert Player.objects.count() == 3


@pytest.mark.parametrize("name", ["Šárka", "Пётр", "Пётр II", "Łukasz", "山田たろう", "O’Neil 2"])
def test_a_name_in_any_one_alphabet_is_fine(client, name):
    assert sign_up(client, name).status_code == 302


@pytest.mark.parametrize("name", ["Eva²", "J\u0430n", "\u3164\u3164"])
@pytest.mark.parametrize("address", ["/login.php", "/admin/login/"])
def test_a_name_from_before_the_rules_still_logs_in(client, name, address):
    make_player(name, is_admin=True)
    assert client.post(address, {"username": name, "password": PASSWORD}).status_code == 302


@pytest.mark.parametrize("twin", ["AIrik", "A1rik", "rnartin"])
def test_a_player_from_before_the_upgrade_cannot_be_imitated_either(client, twin):
    make_player("Alrik"), make_player("Martin")
    Player.objects.update(look="as an older table had it")
    [renewal] = import_module("casino.accounts.migrations.0004_looks_anew").Migration.operations
    renewal.code(apps, None)
    assert "like that of the player" in sign_up(client, twin).text


def test_the_table_of_look_alikes_is_the_one_that_the_stored_looks_came_from():
    """If this fails, the new table needs a migration that stores every look anew."""
    looks = "".join(look_of(chr(code)) for code in range(0x530))
    assert crc32(looks.encode()) == 4051604079


def test_a_typo_in_the_repeated_password_is_caught(client):
    assert "didn’t match" in sign_up(client, "Jan", password_again=PASSWORD[:-1]).text
    assert sign_up(client, "Jan", password_again=PASSWORD).status_code == 302


def test_an_umlaut_makes_another_name(client):
    make_player("Jörg")
    assert sign_up(client, "Jorg").status_code == 302


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "/\\example.org"])
def test_a_sign_up_never_leads_to_another_site(client, elsewhere):
    assert sign_up(client, "Jan", next=elsewhere).url == "/"
