import pytest
from django.contrib.auth.models import Permission
from django.utils.html import strip_tags

from casino.accounts.models import Player
from tests.support.game import challenge, play_match, start_match
from tests.support.linked import Guest, link_server
from tests.support.players import correct, make_player
from wuerfelkrieg import duels, play
from wuerfelkrieg.purses import purse_of

pytestmark = pytest.mark.usefixtures("english")


def page_of(player, part="change"):
    return f"/admin/accounts/player/{player.pk}/{part}/"


def words(response):
    return " ".join(strip_tags(response.text).split())


def test_a_players_page_tells_where_their_gold_went(admin_client, player):
    match = play_match(player, 250, "OPOO")
    correct(player, 30)
    page = admin_client.get(page_of(player))
    assert f"Match {match.pk} Staked 250 gold at “{match.table}”: lost, 1:3" in words(page)
    assert f"Stake · Match {match.pk} -250 250" in words(page)
    assert "Correction · Alrik: test +30 280" in words(page)
    assert page.text.count(f'href="/admin/wuerfelkrieg/match/{match.pk}/change/"') == 2


def test_a_players_page_lists_their_duels_from_either_side(admin_client, player):
    rival = make_player("Bertil")
    play_match(rival)
    duel = challenge(player)
    match = duels.take(purse_of(rival), duel, "", "/")
    play.play_out(purse_of(rival), match)
    staked = f"Duel {duel.pk} Staked {duel.stake} gold at “{duel.table}”:"
    ends = ("lost", "won") if match.state == "won" else ("won", "lost")
    assert f"{staked} {ends[0]} · Bertil" in words(admin_client.get(page_of(player)))
    assert f"{staked} {ends[1]}," in words(admin_client.get(page_of(rival)))


def test_a_players_page_shows_only_what_the_admin_may_view(player_client, player):
    Player.objects.update(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename="view_player"))
    play_match(other := make_player("Bertil"))
    page = words(player_client.get(page_of(other)))
    assert "Bertil" in page
    assert "Recent matches" not in page
    assert "Recent ledger entries" not in page


def test_a_linked_players_sum_does_not_pass_for_their_purse(admin_client):
    Guest(link_server())
    linked = Player.objects.get(gold=None)
    correct(linked, 120)
    for address in (page_of(linked), "/admin/accounts/entry/"):
        assert "known only to LoGD; +120 moved here in all" in words(admin_client.get(address))
    assert "Eulenfels has not confirmed the entries" in words(admin_client.get(page_of(linked)))


def test_deleting_a_player_mentions_their_open_match(admin_client, player):
    assert "under way" not in admin_client.get(page_of(player, "delete")).text
    match = start_match(player, 250)
    warning = f"Match {match.pk} is under way, with 250 gold at stake"
    assert warning in admin_client.get(page_of(player, "delete")).text
