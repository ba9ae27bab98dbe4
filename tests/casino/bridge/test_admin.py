import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils.html import escape

from casino.accounts.models import Player
from casino.bridge import linking, upload
from casino.bridge.models import Server
from casino.bridge.upload import key_line
from casino.dicehall.models import Placement
from casino.dicehall.purses import LedgerPurse
from tests.support.forms import form_on, submit
from tests.support.linked import Guest, book, history_that_gets_lost
from wuerfelkrieg import play
from wuerfelkrieg.models import Match, Table

SERVERS = "/admin/bridge/server/"
PLAYERS = "/admin/bridge/identity/"


def change(admin_client, server, **changes):
    form = {"name": server.name, "service_url": server.service_url, "language": "de"}
    form |= {"is_active": "on"}
    response = admin_client.post(f"{SERVERS}{server.pk}/change/", form | changes)
    server.refresh_from_db()
    return response


def lose_cursor(guest):
    old = guest.player
    guest.account.cursor = ""
    guest.click()
    return old


def test_adding_a_server_gives_it_a_table_and_leads_to_the_steps(admin_client):
    form = {"name": "Eulenfels", "service_url": "http://dice:8000", "language": "de"}
    page = admin_client.post(f"{SERVERS}add/", form | {"return_to": "inn.php"}, follow=True)
    server = Server.objects.get()
    assert Table.objects.get(placement__server=server).return_to == "inn.php"
    assert server.is_active
    assert escape(key_line(server)) in page.text
    assert f'href="{SERVERS}{server.pk}/file/"' in page.text
    assert "W?Würfelkrieg spielen" in page.text


@pytest.mark.parametrize("return_to", ["", "two words.php", "x" * 97 + ".php", "inn", "/inn.php"])
def test_a_server_is_not_added_with_a_bad_way_back(admin_client, return_to):
    form = {"name": "E", "service_url": "http://dice", "language": "de", "return_to": return_to}
    page = admin_client.post(f"{SERVERS}add/", form)
    assert list(page.context["adminform"].form.errors) == ["return_to"]


def test_the_download_is_the_page_to_upload(admin_client, server):
    response = admin_client.get(f"{SERVERS}{server.pk}/file/")
    assert response["Content-Disposition"] == 'attachment; filename="wuerfelkrieg.php"'
    assert response.content == upload.source(server)


def test_the_key_changes_only_when_asked(admin_client, server):
    key = server.key
    assert change(admin_client, server).status_code == 302
    assert server.key == key
    change(admin_client, server, wants_new_key="on")
    assert server.key != key


def test_a_server_can_be_switched_off(admin_client, server, guest):
    change(admin_client, server, is_active="")
    assert guest.send().status_code == 403


@pytest.mark.parametrize(("return_to", "count"), [("cellar.php", 2), ("", 1)])
def test_a_further_table_needs_a_way_back(admin_client, server, return_to, count):
    new = {"name": "Keller", "slug": "keller", "stakes": "1, 2", "return_to": return_to}
    add = f"/admin/wuerfelkrieg/table/add/?server={server.pk}"
    assert add in admin_client.get(f"{SERVERS}{server.pk}/change/").text
    submit(admin_client, add, **new)
    assert Table.objects.filter(placement__server=server).count() == count


def test_only_those_who_may_change_a_server_see_its_key(player, player_client, server):
    Player.objects.update(is_staff=True)
    assert player_client.get(f"{SERVERS}{server.pk}/file/").status_code == 403
    player.user_permissions.add(Permission.objects.get(codename="view_server"))
    page = player_client.get(f"{SERVERS}{server.pk}/change/")
    assert (page.status_code, server.key in page.text) == (200, False)
    assert player_client.get(SERVERS, {"key__startswith": server.key[0]}).status_code == 400


def test_the_list_of_servers_leads_to_their_players(admin_client, server, guest):
    guest.play(100)
    assert f"{PLAYERS}?server__id__exact={server.pk}" in admin_client.get(SERVERS).text
    page = admin_client.get(f"{PLAYERS}?server__id__exact={server.pk}")
    [row] = page.context["cl"].result_list
    assert (row.player, row.net, row.unconfirmed) == (guest.player, 100, 200)


def test_linked_players_are_found_by_name_and_lead_to_their_movements(admin_client, server, guest):
    Guest(server, acctid=2, login="Kunz")
    guest.play(100)
    page = admin_client.get(PLAYERS, {"q": "alr"})
    assert [row.player for row in page.context["cl"].result_list] == [guest.player]
    assert f"/admin/accounts/player/{guest.player.pk}/change/" in page.text
    entries = admin_client.get("/admin/accounts/entry/", {"q": "Alrik@Eulenfels"})
    assert sorted(entry.amount for entry in entries.context["cl"].result_list) == [-100, 200]


def test_what_replaced_players_left_behind_is_listed(admin_client, server):
    unpaid, playing, settled, present = (Guest(server, acctid=n, login=f"P{n}") for n in range(4))
    unpaid.stake(100)
    unpaid.finish(lost=True)
    playing.stake(50)
    playing.roll()
    settled.play(10)
    settled.click()
    present.stake(10)
    old = [lose_cursor(guest) for guest in (unpaid, playing, settled)]

    rows = admin_client.get(f"{PLAYERS}?left=behind").context["cl"].result_list
    listed = {(row.player, row.unconfirmed, row.open_stake) for row in rows}
    assert listed == {(old[0], 200, None), (old[1], 0, 50)}


def test_those_who_played_on_after_a_backup_are_listed(admin_client, guest, server):
    away = Guest(server, acctid=2, login="Kunz")
    with history_that_gets_lost():
        guest.play(10)
    call_command("after_restore")
    guest.click()
    away.click()
    rows = admin_client.get(f"{PLAYERS}?left=ahead").context["cl"].result_list
    assert [row.player for row in rows] == [guest.player]


def test_the_admin_is_warned_of_gold_that_a_deletion_would_strand(admin_client, guest, english):
    page = f"/admin/accounts/player/{guest.player.pk}/delete/"
    assert "Account 1" not in admin_client.get(page).text
    guest.stake(100)
    guest.roll()
    assert "Account 1 on Eulenfels has a stake on the table" in admin_client.get(page).text
    guest.finish(lost=True)
    assert "has not confirmed 200 gold" in admin_client.get(page).text


def test_a_server_with_players_can_only_be_switched_off(admin_client, server, guest):
    assert admin_client.get(f"/admin/bridge/server/{server.pk}/delete/").status_code == 403


def test_deleting_a_table_never_turns_the_public_nav_to_a_gated_one(admin_client, server):
    linking.set_table(server, "castle.php", "nobles")
    tables = Table.objects.filter(placement__server=server)
    pages = [f"/admin/wuerfelkrieg/table/{table.pk}/delete/" for table in tables]
    assert [admin_client.get(page).status_code for page in pages] == [403, 200]


def test_an_unused_server_is_deleted_with_its_tables(admin_client, server):
    linking.set_table(server, "castle.php", "nobles")
    tables = Table.objects.count()
    admin_client.post(f"{SERVERS}{server.pk}/delete/", {"post": "yes"})
    assert (Server.objects.count(), Table.objects.count()) == (0, tables - 2)


def test_a_new_key_is_shown_with_a_warning(admin_client, server, english):
    page = submit(admin_client, f"{SERVERS}{server.pk}/change/", wants_new_key="on")
    assert "Nobody can play on Eulenfels until this line" in page.text
    assert escape(key_line(Server.objects.get())) in page.text


def test_a_name_that_differs_only_in_case_is_refused(admin_client, server, english):
    page = submit(admin_client, f"{SERVERS}add/", name="eulenfels", service_url="http://dice")
    assert "There is already a server called “Eulenfels”." in page.text
    assert change(admin_client, server, name="EULENFELS").status_code == 302


def test_a_form_opened_earlier_does_not_switch_a_server_back_on(admin_client, server):
    address = f"{SERVERS}{server.pk}/change/"
    form = form_on(admin_client.get(address))
    Server.objects.update(is_active=False)
    admin_client.post(address, form | {"language": "cs"})
    assert list(Server.objects.values_list("language", "is_active")) == [("cs", False)]


def test_the_list_says_when_the_file_needs_a_new_upload(admin_client, guest, english):
    guest.send(file=2)
    assert "Too old" in admin_client.get(SERVERS).text
    guest.send(stamp=upload.stamp(Server.objects.get()))
    assert "up to date" in admin_client.get(SERVERS).text
    Table.objects.update(return_to="village.php")
    assert "Upload the file again" in admin_client.get(SERVERS).text


def test_a_linked_table_takes_its_terms_for_days_and_levels(admin_client, server):
    placement = Placement.objects.filter(server=server)
    assert list(placement.values_list("counts_game_days", "gold_a_level")) == [(True, None)]
    address = f"/admin/wuerfelkrieg/table/{placement.get().pk}/change/"
    submit(admin_client, address, gold_a_level=100, counts_game_days=[])
    submit(admin_client, address, name="Keller")
    assert list(placement.values_list("counts_game_days", "gold_a_level")) == [(False, 100)]


def settle(admin_client, player, action):
    admin_client.post(PLAYERS, {"action": action, "_selected_action": player.pk, "confirmed": 1})


@pytest.mark.parametrize(("action", "gold"), [("settle_arrived", 0), ("settle_lost", 200)])
def test_settling_asks_first_and_names_the_gold(admin_client, guest, action, gold, english):
    guest.stake(100)
    guest.finish(lost=True)
    old = lose_cursor(guest)
    page = admin_client.post(PLAYERS, {"action": action, "_selected_action": old.pk})
    assert f"{old}: <b>{gold}</b>" in page.text
    assert guest.click()["gold"] == 0
    admin_client.post(PLAYERS, form_on(page) | {"confirmed": "Settle"})
    assert guest.click()["gold"] == gold


@pytest.mark.parametrize(("action", "is_lost"), [("settle_arrived", False), ("settle_lost", True)])
def test_settling_pays_a_win_once(admin_client, guest, action, is_lost):
    guest.stake(100)
    guest.finish(lost=is_lost)
    old = lose_cursor(guest)
    for _ in range(2):
        settle(admin_client, old, action)
        guest.click()
        assert guest.gold == 1100
    assert not admin_client.get(f"{PLAYERS}?left=behind").context["cl"].result_list
    call_command("audit")


@pytest.mark.parametrize(("action", "is_lost"), [("settle_arrived", False), ("settle_lost", True)])
def test_settling_gives_back_a_stake_that_was_taken(admin_client, guest, action, is_lost):
    guest.stake(100, lost=is_lost)
    settle(admin_client, lose_cursor(guest), action)
    guest.click()
    assert (guest.gold, Match.objects.get().state) == (1000, "void")


def test_nothing_is_settled_with_a_current_player_or_the_ids_next_owner(admin_client, guest):
    guest.stake(100)
    settle(admin_client, guest.player, "settle_arrived")
    guest.account.login = "Kunz"
    settle(admin_client, lose_cursor(guest), "settle_arrived")
    guest.click()
    assert (guest.gold, Match.objects.get().state) == (900, "open")


def test_a_server_that_has_never_called_shows_a_dash_for_its_file(admin_client, server):
    page = admin_client.get(f"{SERVERS}{server.pk}/change/").text
    assert '<div class="readonly">-</div>' in page.partition("field-file")[2]
    assert ">None<" not in page


@pytest.mark.parametrize(("right", "gold"), [("change_player", 900), ("correct_gold", 1000)])
def test_settling_takes_the_right_to_correct_gold(player, player_client, guest, right, gold):
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=["view_identity", right]))
    guest.stake(100)
    settle(player_client, lose_cursor(guest), "settle_arrived")
    guest.click()
    assert guest.gold == gold


def test_a_stake_and_its_refund_that_cancel_out_are_still_left_behind(guest, admin_client, capsys):
    guest.stake(100)
    old = lose_cursor(guest)
    play.void(LedgerPurse(old), Match.objects.get())
    [row] = admin_client.get(f"{PLAYERS}?left=behind").context["cl"].result_list
    assert (row.player, row.unconfirmed, row.unsent) == (old, 0, 100)
    call_command("audit")
    assert "and +100 never sent" in capsys.readouterr().out


@pytest.mark.parametrize("owed", [900, -900])
@pytest.mark.parametrize(("action", "is_lost"), [("settle_arrived", False), ("settle_lost", True)])
def test_settling_passes_on_the_remainder(guest, admin_client, owed, action, is_lost, audit):
    book(guest, owed)
    guest.account.goldaday = 300
    guest.click()
    guest.account.goldtoday = 0
    guest.click(lost=is_lost)
    old = lose_cursor(guest)
    guest.account.goldaday = None
    for _ in range(2):
        settle(admin_client, old, action)
        guest.click()
        assert guest.gold == 1000 + owed
    assert audit() == []


def test_a_remainder_that_only_the_cursor_knew_can_be_settled(guest, admin_client, audit):
    guest.account.goldaday = 300
    with history_that_gets_lost():
        book(guest, 900)
        guest.click()
    call_command("after_restore")
    guest.click()
    old = lose_cursor(guest)
    guest.account.goldaday = None
    settle(admin_client, old, "settle_arrived")
    guest.click()
    assert (guest.gold, audit()) == (1900, [])
