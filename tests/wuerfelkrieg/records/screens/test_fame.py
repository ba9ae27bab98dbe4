from casino.accounts.models import Player
from casino.accounts.players import anonymise
from tests.support.linked import Guest, link_server
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import link_on, play_series, said

FAME = "wuerfelkrieg.php?op=fame"


def test_each_ranking_has_its_own_order_and_equals_share_a_rank(seat, player):
    play_series(player, "WWW", stake=50)
    play_series(make_player("Berta"), "WL", stake=250)
    play_series(make_player("Cuno"), "W", stake=100)
    play_series(make_player("Dora"), "L")
    words = said(seat.open(FAME))
    assert "Gold 1 Alrik 150 2 Cuno 100 Biggest win" in words
    assert "Gold 1 Berta 250 2 Cuno 100 3 Alrik 50 Longest streak" in words
    assert "row 1 Alrik 3 2 Cuno 1 2 Berta 1" in words
    assert "Dora" not in words


def test_last_weeks_winner_stands_only_in_all_time(seat, at):
    with at("2020-02-02 12:00"):
        play_series(make_player("Berta"), "W")
    assert "wiped clean" in seat.open(FAME)
    assert "1 Berta 10" in said(seat.open(link_on(seat.html, "All time")))


def test_a_player_below_the_best_ten_still_finds_their_own_line(seat, player):
    play_series(player, "L")
    for number in range(11):
        play_series(make_player(f"Zocker {number}"), "W")
    words = said(seat.open(FAME))
    assert words.count("Zocker") == 30
    assert "… Alrik -10" in words


def test_a_deleted_player_leaves_no_line_behind(seat):
    play_series(berta := make_player("Berta"), "W")
    anonymise(berta)
    assert "wiped clean" in seat.open(f"{FAME}&period=all")


def test_a_name_keeps_its_colours_and_stays_text(seat, player):
    play_series(player, "W")
    Player.objects.update(name="`@<i>Held")
    assert "1 <i>Held 10" in said(seat.open(FAME))
    assert "`" not in said(seat.html)


def test_the_site_and_each_server_rank_among_themselves(seat, player):
    play_series(player, "W")
    names = ["Eule", "Drache"]
    guests = [Guest(link_server(f"{name}fels"), name=name) for name in names]
    for guest in guests:
        guest.play()
    halls = [said(seat.open(FAME)), *(said(guest.click(FAME)["html"]) for guest in guests)]
    found = [[name for name in ["Alrik", *names] if name in hall] for hall in halls]
    assert found == [["Alrik"], ["Eule"], ["Drache"]]


def test_a_player_who_is_shut_out_leads_no_ranking(seat):
    play_series(berta := make_player("Berta"), "W")
    Player.objects.filter(pk=berta.pk).update(is_active=False)
    assert "Berta" not in seat.open(FAME)
