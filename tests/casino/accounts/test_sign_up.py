import pytest

from casino.accounts.models import Player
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
        ("JÖRG", PASSWORD, "name is taken"),
        ("J", PASSWORD, "2 to 30 characters"),
        ("J" * 31, PASSWORD, "2 to 30 characters"),
        ("<b>Jan", PASSWORD, "may hold letters"),
        ("Jan@Server", PASSWORD, "may hold letters"),
        ("...", PASSWORD, "needs a letter"),
        ("Jan", "kurz", "too short"),
        ("Jan", "password", "too common"),
    ],
)
def test_a_refused_sign_up_names_its_cause(client, name, password, cause):
    make_player("Jörg")
    assert cause in sign_up(client, name, password).text
    assert Player.objects.count() == 1


def test_an_umlaut_makes_another_name(client):
    make_player("Jörg")
    assert sign_up(client, "Jorg").status_code == 302


@pytest.mark.parametrize("elsewhere", ["https://example.org/", "//example.org/", "/\\example.org"])
def test_a_sign_up_never_leads_to_another_site(client, elsewhere):
    assert sign_up(client, "Jan", next=elsewhere).url == "/"
