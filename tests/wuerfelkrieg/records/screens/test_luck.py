import re

from casino.accounts import ledger
from casino.accounts.models import Entry
from tests.support.linked import LOSS, Guest, link_server
from tests.wuerfelkrieg.records.support import play_series, said

LUCK = "wuerfelkrieg.php?op=luck"


def points_on(html):
    return re.search(r'points="([^"]*)"', html)[1].split()


def test_the_figures_and_the_chart_follow_the_matches(seat, player):
    play_series(player, "WWLW", stake=50)
    words = said(seat.open(LUCK))
    assert "Wins 3 Losses 1 Net winnings +100 Biggest win 50 Longest streak 2 Current" in words
    assert "Purse: 600" in words
    assert len(points_on(seat.html)) == player.last_entry


def test_a_long_ledger_is_sampled_from_its_first_entry_to_its_last(seat, player):
    with ledger.locked(player):
        for _ in range(250):
            ledger.book(player, Entry.Kind.CORRECTION, 2)
    points = points_on(seat.open(LUCK))
    assert (len(points), points[0], points[-1]) == (100, "0,200", "600,0")


def test_a_newcomer_gets_no_chart_of_one_point(seat):
    assert "<figure" not in seat.open(LUCK)
    assert "No chalk marks" in seat.html


def test_a_linked_player_sees_what_the_table_has_moved(db):
    guest = Guest(link_server())
    assert "<figure" not in guest.click(LUCK)["html"]
    guest.play(100, LOSS)
    html = guest.click(LUCK)["html"]
    assert "Balance: -100" in said(html)
    # The loss has an entry of its own, which moves nothing.
    assert points_on(html) == ["0,0", "300,200", "600,200"]


def test_a_long_ledger_keeps_its_peak_and_one_day_stands_once(seat, player):
    with ledger.locked(player):
        for amount in [1, 1, 1, 7000, -7000, *[1] * 300]:
            ledger.book(player, Entry.Kind.CORRECTION, amount)
    assert "7503" in said(seat.open(LUCK))
    assert len(re.findall(r"\d+ \w{3} \d{4}", said(seat.html))) == 1
