"""A match, a deal and the back button in Firefox and WebKit, which keep old pages differently."""

from django.contrib.auth.models import Group

from casino.accounts.models import Player
from marias import sheets
from marias.terms import Terms
from tests.marias.evening import totals, url
from tests.support.foreign_host import GAME
from tests.support.game import load_dice, table
from tests.support.linked import Guest, link_server
from tests.support.players import set_gold


def test_a_match_is_played_and_back_shows_no_old_purse_nor_a_table_after_logging_out(tab, player):
    load_dice(player, "POPP")
    tab.log_in(player)
    tab.click(".navs [href*=wuerfelkrieg]")
    tab.click("[name=stake][value='100']")
    tab.click(".wk-felt + .wk-actions .wk-primary")
    tab.see("#wk-verdict", "Runde 1")
    tab.press("e")
    tab.see(".wk-outcome", "Du gewinnst den Topf")

    tab.back()
    tab.see(".place [data-gold]", "600")

    tab.click(".navs [href*=wuerfelkrieg]")
    tab.find(".wk-stakes")
    tab.click(".foot [action*=logout] button")
    tab.find("[href*='login.php']")
    tab.back()
    tab.find("[name=password]")


def test_back_shows_no_old_purse_in_a_foreign_host(tab, player, move_to_foreign_host):
    move_to_foreign_host()
    tab.log_in(player)
    tab.open(GAME)
    tab.click("header a")
    tab.see("main", "Welcome")
    set_gold(player, 70)
    tab.back()
    tab.see("[data-gold]", "70")


def test_back_keeps_a_deals_answers_with_their_bill_and_it_is_recorded(tab, player):
    sheet = sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms())
    tab.log_in(player)
    tab.open(url("sheet", sheet.pk))
    tab.click("[name=bid][value=betl]")
    tab.click("[name=result][value=won]")
    tab.see("#bill", "Betl")
    tab.click(".tabs a:last-child")
    tab.find(".panel")
    tab.back()
    tab.see("#bill", "Betl")
    tab.find("[name=bid][value=betl]:checked")
    tab.click(".bar .primary")
    tab.see(".last-deal", "1. Betl")
    assert totals(sheet) == {"Jana": 200, "Petr": -100, "Karel": -100}


def back_and_save(tab, row, meanwhile):
    tab.open(f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/")
    tab.click(".historylink")
    tab.find("#change-history")
    meanwhile()
    tab.back()
    tab.click("[name=_save]")
    tab.find(".messagelist .success")
    row.refresh_from_db()
    return row


def test_back_and_save_in_the_admin_undoes_nothing(tab, admin_user, player):
    def ban_and_dismiss():
        Player.objects.filter(pk=player.pk).update(is_active=False, is_staff=False)
        player.groups.clear()

    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.groups.add(Group.objects.create(name="Wachen"))
    tab.log_in(admin_user)
    back_and_save(tab, player, ban_and_dismiss)
    assert (player.is_active, player.is_staff, player.groups.count()) == (False, False, 0)
    assert not back_and_save(tab, table(), lambda: table(is_open=False)).is_open

    tab.open(f"/admin/bridge/server/{link_server().pk}/change/")
    tab.click("[name=wants_new_key]")
    tab.click("[name=_save]")
    tab.find(".messagelist .success")
    tab.back()
    tab.find("[name=wants_new_key]:not(:checked)")

    Guest(link_server("Rabenstein"))
    tab.open("/admin/bridge/identity/")
    tab.click(".action-select")
    tab.click("#site-name a")
    tab.find(".dashboard")
    tab.back()
    tab.find(".action-select:not(:checked)")
