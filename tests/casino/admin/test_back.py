"""After Back, a browser likes to fill a fresh form with the ticks that the old one had."""

import re

import pytest
from django.contrib.auth.models import Group

from casino.accounts.models import Player
from casino.places.models import Place
from tests.support.browser import admit, expect
from tests.support.forms import admin_pages
from tests.support.game import table
from tests.support.linked import Guest, link_server


@pytest.fixture
def back_to(page, admin_user):
    """Opens a row's form, follows a link, lets something happen, and presses Back."""

    def go(row, meanwhile):
        admit(page, admin_user)
        page.goto(f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/")
        page.click(".historylink")
        page.wait_for_url("**/history/")
        meanwhile()
        page.go_back()
        save(page)
        row.refresh_from_db()

    return go


def save(page):
    page.click("[name=_save]")
    expect(page.locator(".messagelist .success")).to_be_visible()


def test_back_and_save_lifts_no_ban(back_to, player):
    back_to(player, lambda: Player.objects.filter(pk=player.pk).update(is_active=False))
    assert not player.is_active


def test_back_and_save_gives_a_dismissed_moderator_no_rights(back_to, player):
    def dismiss():
        Player.objects.filter(pk=player.pk).update(is_staff=False)
        player.groups.clear()

    Player.objects.filter(pk=player.pk).update(is_staff=True)
    player.groups.add(Group.objects.create(name="Wachen"))
    back_to(player, dismiss)
    assert (player.is_staff, player.groups.count()) == (False, 0)


def test_back_and_save_reopens_no_table(back_to):
    back_to(table(), lambda: table(is_open=False))
    assert not table().is_open


def test_back_does_not_ask_for_another_new_key(page, admin_user):
    server = link_server()
    admit(page, admin_user)
    page.goto(f"/admin/bridge/server/{server.pk}/change/")
    page.check("[name=wants_new_key]")
    save(page)
    page.go_back()
    expect(page.locator("[name=wants_new_key]")).not_to_be_checked()


@pytest.mark.parametrize("has_script", [True, False])
def test_back_and_save_after_deleting_a_nav_deletes_no_other(open_page, admin_user, has_script):
    page, place = open_page(java_script_enabled=has_script), Place.objects.get(slug="casino")
    before = place.navs.count()
    admit(page, admin_user)
    page.goto(f"/admin/places/place/{place.pk}/change/")
    page.check("[name=navs-0-DELETE]")
    save(page)
    page.go_back()
    save(page)
    assert place.navs.count() == before - 1


CHOICES = "#content :is([type=checkbox], [type=radio], select):not([disabled])"
READ = "all => all.map(each => each.checked ?? each.selectedIndex)"
CHANGE = """all => all.forEach(each => {
    if (each.options) each.selectedIndex = (each.selectedIndex + 1) % each.length;
    else each.checked = !each.checked;
})"""


def choices_that_survive_back(page, addresses):
    survivors, tried = [], 0
    for address in addresses:
        page.goto(address)
        choices = page.locator(CHOICES)
        fresh = choices.evaluate_all(READ)
        tried += len(fresh)
        choices.evaluate_all(CHANGE)
        page.goto("/healthz")
        page.go_back()
        # A browser restores a form just after the page has loaded.
        page.evaluate("new Promise(resolve => setTimeout(resolve))")
        if choices.evaluate_all(READ) != fresh:
            survivors.append(address)
    assert tried >= len(addresses)
    return survivors


def test_no_tick_or_choice_in_any_form_or_list_survives_back(page, admin_user, admin_client):
    Guest(link_server())
    Group.objects.get_or_create(name="Moderators")
    pages = [address for kind in ("changelist", "add", "change") for address in admin_pages(kind)]
    has_choices = re.compile('<select|type="(checkbox|radio)"').search
    pages = [address for address in pages if has_choices(admin_client.get(address).text)]
    admit(page, admin_user)
    assert choices_that_survive_back(page, pages) == []


def test_nor_on_the_games_own_pages_in_an_admin_without_our_sites_templates(
    page, admin_user, settings
):
    settings.TEMPLATES = [{**settings.TEMPLATES[0], "DIRS": []}]
    admit(page, admin_user)
    pages = ["/admin/wuerfelkrieg/table/add/", f"/admin/wuerfelkrieg/table/{table().pk}/change/"]
    report = next(address for address in admin_pages("changelist") if "report" in address)
    assert choices_that_survive_back(page, [*pages, report]) == []


def test_no_control_beside_a_shown_value_lets_the_browser_restore_it(admin_client):
    link_server()
    Group.objects.get_or_create(name="Moderators")
    controls = []
    for address in admin_pages("change"):
        page = admin_client.get(address).text
        for name in set(re.findall(r'name="initial-([^"]+)"', page)):
            controls += re.findall(rf'<\w+ [^>]*name="{name}"[^>]*>', page)
    assert len(controls) > 50
    assert [each for each in controls if 'autocomplete="off"' not in each] == []
