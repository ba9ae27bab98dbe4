"""A short soak, and proof that its model would notice."""

import pytest
from django.db.models import F

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from tests.soak import players
from tests.soak.run import Soak
from wuerfelkrieg.models import Duel, Match


def test_site_and_bridge_agree_with_the_model_after_each_kill(install_on_test_database):
    *_, totals = Soak(install_on_test_database, seed=2007).run(kills=3, actions=900, seconds=300)
    assert totals["kills"] == 3
    assert totals["actions"] >= 900
    assert all(totals.values()), totals


@pytest.mark.one_database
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


@pytest.mark.one_database
@pytest.mark.parametrize(
    ("seat", "kind", "gold", "complaint"),
    [
        (0, Entry.Kind.PAYOUT, 1, "has won"),
        (-1, Entry.Kind.PAYOUT, -1, "has won"),
        (-1, Entry.Kind.FORFEIT, -1, "forfeited 1 gold"),
    ],
)
def test_the_model_notices_a_duels_coin_that_the_ledger_vouches_for(
    install_on_test_database, seat, kind, gold, complaint
):
    soak = Soak(install_on_test_database, seed=1)
    duellist = soak.duellists[seat]
    player = duellist.model.player
    withdrawn = Duel.objects.filter(challenger=player, state=Duel.State.WITHDRAWN)
    while not withdrawn.exists():
        players.Player.act(duellist)  # without dragon kills
    with ledger.locked(player):
        ledger.book(player, kind, gold, reference=withdrawn.first().reference)
    with pytest.raises(AssertionError, match=complaint):
        soak.check_duellists()
