from dataclasses import replace

import pytest

from casino.accounts.models import Player
from casino.accounts.players import anonymise
from casino.bridge.models import Identity
from tests.support.game import action_on
from tests.support.linked import Guest, link_server
from tests.support.players import PASSWORD, make_player


def test_a_first_visit_makes_a_player_without_gold_or_password(guest):
    player = guest.player
    assert (player.username, player.name) == ("Alrik@Eulenfels", "`@Knecht `&Alrik")
    assert (player.gold, player.last_entry, player.has_usable_password()) == (None, 0, False)
    assert guest.gold == 1000


def test_a_linked_player_cannot_log_in_here_even_with_a_password(guest, client):
    player = guest.player
    player.set_password(PASSWORD)
    player.save()
    client.post("/login.php", {"username": player.username, "password": PASSWORD})
    assert "_auth_user_id" not in client.session


def test_a_linked_player_takes_no_name_from_this_site(guest):
    assert make_player("Alrik") != guest.player


def test_first_replies_that_get_lost_leave_one_player(guest):
    for _ in range(3):
        guest.account.cursor = ""
        guest.click()
    assert Player.objects.count() == 1


@pytest.mark.parametrize("cursor", ["", "7", f"{'0' * 32}.00000000.1"])
def test_without_its_token_an_account_starts_anew_and_no_old_win_is_paid_again(guest, cursor):
    guest.play(100)
    old = guest.player
    guest.account.cursor = cursor
    guest.click()
    assert guest.gold == 1100
    assert guest.player != old
    assert guest.player.username.startswith("Alrik@Eulenfels#")
    assert Identity.objects.get(replaced_at__isnull=False).player == old


def test_a_click_without_a_token_is_not_carried_out(guest):
    guest.stake()
    guest.account.cursor = ""
    guest.finish()
    assert (guest.gold, guest.player.last_entry) == (900, 0)
    assert "no match with that number" not in guest.words


def test_a_token_that_a_backup_brings_back_is_the_old_player_again(guest):
    guest.stake()
    backup = replace(guest.account)
    guest.account.cursor = ""
    guest.click()
    guest.play(50)
    newer = guest.player

    guest.account = backup
    guest.click()
    guest.finish()
    assert guest.gold == 1100
    assert Identity.objects.get(replaced_at__isnull=False).player == newer


def test_a_token_copied_to_another_account_or_server_is_worth_nothing(guest, server):
    guest.stake()
    guest.finish(lost=True)
    neighbour = Guest(server, acctid=2, cursor=guest.account.cursor)
    stranger = Guest(link_server("Drachenhort"), cursor=guest.account.cursor)
    assert (neighbour.gold, stranger.gold) == (1000, 1000)
    assert len({guest.player, neighbour.player, stranger.player}) == 3
    assert not Identity.objects.exclude(replaced_at=None).exists()


def test_servers_see_nothing_of_each_others_matches_and_tables(guest):
    guest.stake()
    stranger = Guest(link_server("Drachenhort"))
    stranger.click(action_on(guest.reply["html"], "finish"))
    assert "You have no match with that number." in stranger.words
    for slug in ("eulenfels", "casino"):
        stranger.click(f"wuerfelkrieg.php?table={slug}")
        assert "There is no such table here." in stranger.words


def test_a_new_login_and_title_are_followed(guest):
    player = guest.player
    guest.account.login, guest.account.name = "Jörg", "`$Fürst Jörg"
    guest.click()
    assert guest.player == player
    assert (guest.player.login_key, guest.player.name) == ("jörg@eulenfels", "`$Fürst Jörg")


def test_two_accounts_with_one_login_are_two_players_who_keep_their_names(guest, server):
    twin = Guest(server, acctid=2, login="ALRIK")
    name = twin.player.username
    twin.click()
    assert twin.player.username == name != guest.player.username


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("`xRitter `@Kunz`0", "Ritter `@Kunz`0"),
        ("`c`bKunz`n", "Kunz"),
        ("Ku\0nz\r\n", "Kunz"),
        ("", "Alrik"),
        ("K" * 999, "K" * 255),
    ],
)
def test_a_name_is_kept_as_far_as_it_can_be_shown(server, name, kept):
    assert Guest(server, name=name).player.name == kept


def test_the_longest_names_fit(db):
    server = link_server("S" * 40)
    players = [Guest(server, acctid=acctid, login="ß" * 200).player for acctid in (1, 2)]
    assert [len(player.username) for player in players] == [91, 98]


def test_a_deleted_player_is_no_accounts_any_more_and_the_account_can_play_on(guest):
    guest.play(100)
    deleted = guest.player
    anonymise(deleted)
    guest.click()
    guest.play(50)

    deleted.refresh_from_db()
    assert (deleted.identity.acctid, deleted.name, deleted.last_entry) == (None, "", 2)
    assert "Alrik" not in deleted.username
    assert guest.gold == 1150


def test_the_next_owner_of_an_id_never_shares_the_token_of_one_who_only_looked(guest, server):
    successor = Guest(server, login="Bert")
    successor.play(500)
    guest.click()
    assert (guest.gold, successor.gold) == (1000, 1500)


@pytest.mark.parametrize("login", ["\ufb2c" * 50, "a" + "\u0301\u0316" * 600], ids=["grows", "big"])
def test_a_login_fits_however_it_normalises(server, login):
    guest = Guest(server, login=login)
    guest.click()
    assert len(guest.player.username.partition("@")[0]) <= 50
    assert Player.objects.count() == 1


def test_free_colours_become_the_nearest_codes(server):
    guest = Guest(server, name="²#ff0000;Anna ³#0000ff;Blau#00ff00;³")
    assert guest.player.name == "`$Anna `!Blau`@"
