from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from casino.accounts.models import Player
from casino.accounts.signals import player_forgotten
from tests.support.game import challenge, start_match
from tests.support.players import PASSWORD, gold_of, make_player
from wuerfelkrieg.upkeep import has_gold_at_stake

pytestmark = pytest.mark.usefixtures("english")

PAGE = "/account/delete/"


def delete(client, password=PASSWORD):
    return client.post(PAGE, {"password": password}, follow=True)


def test_the_footer_leads_to_a_page_that_says_what_goes_and_what_stays(player_client, player):
    assert f'href="{PAGE}"' in player_client.get("/casino.php").text
    page = player_client.get(PAGE).text
    assert all(words in page for words in ("What goes", "your 500 gold", "What stays"))
    assert not Player.objects.get().is_deleted


@pytest.mark.parametrize("stake", [start_match, challenge])
def test_a_player_deletes_their_account_and_the_books_add_up(stake, player_client, player, audit):
    stake(player)

    assert "Your account is deleted" in delete(player_client).text

    player.refresh_from_db()
    assert player.is_deleted
    assert "Alrik" not in player.username
    assert "_auth_user_id" not in player_client.session
    assert (has_gold_at_stake(player), gold_of(player), audit()) == (False, 500, [])


def test_a_second_tap_does_not_lead_the_next_login_to_this_page(player_client):
    delete(player_client)
    assert delete(player_client).redirect_chain == [("/login.php", 302)]


def test_wrong_passwords_delete_nothing_and_count_toward_the_lock(player_client):
    assert "not your password" in delete(player_client, "falsch").text
    assert [delete(player_client, "falsch").status_code for _ in range(4)][-1] == 429
    assert delete(player_client).status_code == 429
    assert not Player.objects.get().is_deleted


def test_the_last_superuser_must_first_make_another(admin_client, admin_user):
    assert "last superuser" in delete(admin_client).text
    assert list(Player.objects.in_charge()) == [admin_user]
    successor = make_player("Wirt", is_admin=True)
    delete(admin_client)
    assert list(Player.objects.in_charge()) == [successor]


def test_a_banned_superuser_is_no_successor(admin_client):
    banned = make_player("Wirt", is_admin=True)
    Player.objects.filter(pk=banned.pk).update(banned_until=timezone.now() + timedelta(days=2))
    assert "last superuser" in delete(admin_client).text


def test_a_deletion_that_fails_halfway_can_be_tried_again(player_client, player):
    def fail(**signal):
        player_forgotten.disconnect(fail)
        raise OperationalError("database is locked")

    player_forgotten.connect(fail)
    with pytest.raises(OperationalError):
        delete(player_client)
    assert "Farewell" in delete(player_client).text
    assert Player.objects.get(pk=player.pk).is_deleted
