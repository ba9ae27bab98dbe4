"""A short soak, and proof that its model would notice."""

import pytest
from django.db.models import F

from casino.accounts.models import Player
from tests.soak.run import Soak
from wuerfelkrieg.models import Match


def test_site_and_bridge_agree_with_the_model_after_each_kill(install_on_test_database):
    *_, totals = Soak(install_on_test_database, seed=2007).run(kills=3, actions=400, seconds=120)
    assert totals["kills"] == 3
    assert totals["actions"] >= 400
    assert all(totals.values())


def test_the_model_notices_a_stray_coin_and_a_lost_roll(install_on_test_database):
    on_site, linked = Soak(install_on_test_database, seed=1).players[:2]
    Player.objects.filter(pk=on_site.model.player.pk).update(gold=F("gold") + 1)
    with pytest.raises(AssertionError, match="gold, not"):
        on_site.check()

    while not linked.model.rounds_answered:
        linked.act()
    player = linked.model.player
    Match.objects.filter(player=player).update(throws="", state="open", open_for=player)
    with pytest.raises(AssertionError, match="lost an answered roll"):
        linked.check()
