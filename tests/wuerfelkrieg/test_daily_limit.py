from datetime import UTC, datetime
from unittest import mock

import pytest

from casino.dicehall.purses import LedgerPurse
from tests.support.game import offer_on, play_match, start_match, table
from tests.support.players import make_player
from wuerfelkrieg import play
from wuerfelkrieg.models import Match
from wuerfelkrieg.refusal import Refusal


def test_the_limit_counts_one_players_matches_at_one_table(seat, player):
    table(daily_limit=2)
    play_match(player, at="inn")
    play_match(make_player("Bertil"))
    play.void(LedgerPurse(player), start_match(player))
    assert offer_on(seat.open(play_match(player).address))
    assert "allows 2 matches a day" in seat.open(play_match(player).address)
    assert offer_on(seat.html) is None
    with pytest.raises(Refusal, match="Wait for a new day"):
        start_match(player)


@pytest.mark.parametrize(("zone", "is_a_new_day"), [("Europe/Berlin", True), ("UTC", False)])
def test_the_day_follows_the_configured_time_zone(settings, player, zone, is_a_new_day):
    settings.TIME_ZONE = zone
    table(daily_limit=1)
    play_match(player)
    Match.objects.update(opened_at=datetime(2026, 7, 1, 21, 59, tzinfo=UTC))
    with mock.patch("django.utils.timezone.now", return_value=datetime(2026, 7, 1, 22, tzinfo=UTC)):
        if is_a_new_day:
            assert start_match(player).is_open
        else:
            with pytest.raises(Refusal):
                start_match(player)
