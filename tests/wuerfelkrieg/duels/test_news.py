"""How a player hears of a challenge or a result. A course is the taker's."""

import pytest

from tests.support.game import challenge, play_duel, play_match, table, take
from tests.wuerfelkrieg.duels.test_flow import DUELS, address_of, said
from wuerfelkrieg import duels, upkeep

PAGES = ["casino.php", "inn.php", "wuerfelkrieg.php", "wuerfelkrieg.php?op=fame"]


def test_a_challenge_is_marked_everywhere_with_a_link_to_its_table(seat, player, rival):
    result = play_match(player).address
    duel = challenge(rival, 5, rival=player, at="inn")
    for page in *PAGES, result:
        assert address_of("Duels (1)", seat.open(page)) == f"{DUELS}&table=inn"
    assert address_of("Answer", seat.open()) == f"{DUELS}&table=inn"
    assert list(duels.waiting_for(player)) == [duel]


def test_the_board_is_not_called_empty_under_a_challenge_from_another_table(seat, player, rival):
    assert "No challenge hangs" in seat.open(DUELS)
    challenge(rival, 5, rival=player, at="inn")
    assert "challenges you" in seat.open(DUELS)
    assert "No challenge hangs" not in seat.html


def test_a_player_who_only_plays_again_sees_a_result_marked(seat, player, rival):
    seat.open()
    seat.stake(10)
    play_duel(player, rival, "OOO")
    assert "op=duels" not in seat.roll()
    seat.open(address_of("Duels (1)", seat.finish()))
    assert "You have won your duel" in said(seat)


def test_a_taker_sees_a_duel_marked_that_ended_without_them(seat, player, rival):
    take(player, challenge(rival))
    upkeep.end_duels(rival)
    assert address_of("Duels (1)", seat.open("wuerfelkrieg.php?op=fame"))


def test_a_result_is_marked_at_a_table_without_duels(seat, player, rival):
    play_duel(player, rival, "OOO")
    table("inn", allows_duels=False)
    seat.open(address_of("Duels (1)", seat.open("wuerfelkrieg.php?op=rules&table=inn")))
    assert "You have won your duel" in said(seat)


def test_a_lost_reply_or_a_head_request_uses_up_no_news(seat, player, rival):
    play_duel(player, rival, "OOO")
    seat.client.head("/wuerfelkrieg.php")
    for page in "wuerfelkrieg.php", DUELS, "wuerfelkrieg.php":
        assert "You have won your duel" in seat.open(page)
    assert address_of("Duels (1)", seat.open("casino.php"))


@pytest.mark.parametrize("page", ["wuerfelkrieg.php", DUELS])
@pytest.mark.parametrize("control", ["Mark as read", "Watch it", "Hall of fame", "stake"])
def test_a_click_on_the_page_that_told_a_result_ends_only_that_news(
    seat, player, rival, page, control
):
    play_duel(player, rival, "OOO")
    seat.open(page)
    later = play_duel(player, rival, "PPP")
    if control == "stake":
        seat.stake(10)
    else:
        seat.open(address_of(control, seat.html))
    assert list(duels.news_for(player)) == [later]


def test_nobody_ends_another_s_news(rival_seat, player, rival):
    duel = play_duel(player, rival, "OOO")
    rival_seat.open(f"wuerfelkrieg.php?seen={duel.pk}-x-{'9' * 500}")
    assert list(duels.news_for(player)) == [duel]
