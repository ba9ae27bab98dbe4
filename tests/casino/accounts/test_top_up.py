from datetime import timedelta

import pytest
from django.utils import timezone

from casino.accounts.models import HouseRules, Player
from tests.support.game import start_match
from tests.support.players import gold_of, set_gold

pytestmark = pytest.mark.usefixtures("english")


def claim(client):
    return client.post("/topup.php", {"next": "/inn.php"}, follow=True).text


def test_a_broke_player_is_topped_up_to_100_once_a_day(player_client, player):
    set_gold(player, 9)
    assert "Top up to 100 gold" in player_client.get("/casino.php").text
    assert "slides 91 gold" in claim(player_client)
    assert gold_of(player) == 100

    set_gold(player, 0)
    assert "already helped you out today" in claim(player_client)
    assert gold_of(player) == 0

    Player.objects.update(topped_up_on=timezone.localdate() - timedelta(days=1))
    claim(player_client)
    assert gold_of(player) == 100


def test_a_player_who_can_afford_a_stake_is_not_broke(player_client, player):
    set_gold(player, 10)
    assert "only helps those who are broke" in claim(player_client)
    assert gold_of(player) == 10


def test_a_player_whose_last_gold_is_at_stake_is_not_broke_yet(player_client, player):
    start_match(player, 500)
    assert "nothing at stake" in claim(player_client)
    assert gold_of(player) == 0


@pytest.mark.parametrize("amount", [0, 40])
def test_the_admin_sets_the_top_up_or_turns_it_off(player_client, player, amount):
    HouseRules.objects.create(top_up_to=amount)
    set_gold(player, 0)
    claim(player_client)
    assert gold_of(player) == amount


def test_reading_the_address_claims_nothing(player_client, player):
    set_gold(player, 0)
    player_client.get("/topup.php")
    assert gold_of(player) == 0


def test_a_top_up_under_a_clock_that_ran_ahead_does_not_block_todays(player_client, player):
    set_gold(player, 0)
    Player.objects.update(topped_up_on=timezone.localdate() + timedelta(days=365))
    claim(player_client)
    assert gold_of(player) == 100
