import re
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from casino.accounts.models import Player
from tests.support.forms import submit
from tests.support.players import PASSWORD, gold_of, make_player

pytestmark = pytest.mark.usefixtures("english")

migration = import_module("casino.accounts.migrations.0003_moderators")


def page_of(player, part="change"):
    return f"/admin/accounts/player/{player.pk}/{part}/"


def rights(*codenames):
    found = Permission.objects.filter(codename__in=codenames)
    return found.exclude(content_type__app_label="marias")


@pytest.fixture
def moderators(db):
    migration.furnish(apps, None)
    return Group.objects.get(name="Moderators")


@pytest.fixture
def staff(player):
    """The player of `player_client`, with no permission yet."""
    Player.objects.filter(pk=player.pk).update(is_staff=True)
    return player


def test_a_moderator_helps_players_but_makes_no_gold(staff, player_client, moderators, admin_user):
    staff.groups.add(moderators)
    other = make_player("Bertil")
    assert "Correct gold" not in player_client.get(page_of(other)).text
    submit(player_client, page_of(other), is_active=[], is_superuser="on", is_staff="on")
    other.refresh_from_db()
    assert (other.is_active, other.is_superuser, other.is_staff) == (False, False, False)
    allowed = [page_of(other, "password"), "/admin/accounts/entry/", "/admin/wuerfelkrieg/match/"]
    assert {player_client.get(page).status_code for page in allowed} == {200}
    refused = [page_of(other, "gold"), page_of(other, "delete"), page_of(admin_user, "password")]
    assert {player_client.get(page).status_code for page in refused} == {403}


def test_the_right_to_correct_gold_stands_alone_and_reaches_no_admin(staff, player_client):
    staff.user_permissions.set(rights("correct_gold"))
    other = make_player("Bertil")
    done = submit(player_client, page_of(other, "gold"), amount="5", reason="Turnier")
    assert (done.status_code, gold_of(other)) == (200, 505)
    for page in (page_of(other, "password"), page_of(staff, "gold")):
        assert player_client.get(page).status_code == 403


def test_the_upgrade_gives_the_right_to_correct_gold_to_those_who_could(player):
    member, onlooker = make_player("Bertil"), make_player("Cella")
    player.user_permissions.set(rights("change_player"))
    member.groups.create(name="Wachen").permissions.set(rights("change_player"))
    onlooker.user_permissions.set(rights("view_player"))
    migration.keep_the_right_to_correct_gold(apps, None)
    may = [each.has_perm("accounts.correct_gold") for each in (player, member, onlooker)]
    assert may == [True, True, False]


def test_the_upgrade_adds_no_right_to_a_group_that_has_the_shipped_name(moderators):
    moderators.permissions.clear()
    migration.furnish(apps, None)
    assert not moderators.permissions.exists()


def test_only_a_superuser_reaches_the_groups(staff, player_client, moderators):
    staff.user_permissions.set(Permission.objects.filter(content_type__model="group"))
    for part in ("", "add/", f"{moderators.pk}/change/", f"{moderators.pk}/delete/"):
        assert player_client.post(f"/admin/auth/group/{part}", {"name": "Ich"}).status_code == 403


def test_only_permissions_that_do_something_are_offered(admin_client, player):
    for page in ("/admin/auth/group/add/", page_of(player)):
        offered = re.findall(r'permissions_\d+">\s*([^<]+)<', admin_client.get(page).text)
        assert {"Players: correct gold", "Navs: change", "Report: view"} <= set(offered)
        assert len(offered) == len(set(offered))
        assert not re.search("Group|Session|Content|Log entr|Permission|Access|heet", str(offered))


def test_a_group_without_the_admin_is_pointed_out(admin_client, player, moderators):
    assert (
        "gives nothing until" in submit(admin_client, page_of(player), groups=[moderators.pk]).text
    )


@pytest.mark.parametrize("box", ["is_active", "is_staff", "is_superuser"])
def test_the_last_superuser_cannot_shut_themselves_out(admin_client, admin_user, box):
    successor = make_player("Wirt", is_admin=True)
    submit(admin_client, page_of(successor), is_active=[])
    assert "the last superuser" in submit(admin_client, page_of(admin_user), **{box: []}).text
    submit(admin_client, page_of(successor), is_active="on")
    submit(admin_client, page_of(admin_user), **{box: []})
    assert Player.objects.filter(pk=admin_user.pk, **{box: False}).exists()


def test_createsuperuser_is_a_way_back_in(client, admin_user, monkeypatch, audit):
    Player.objects.update(is_active=False)
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--username=Retter", "--noinput", verbosity=0)
    client.post("/admin/login/", {"username": "retter", "password": PASSWORD})
    submit(client, page_of(admin_user), is_active="on")
    assert list(Player.objects.values_list("is_active", "gold")) == [(True, 500)] * 2
    assert audit() == []


def test_saving_keeps_a_permission_that_is_not_on_offer(admin_client, player, moderators):
    gone = ContentType.objects.create(app_label="gone", model="relic")
    odd = {gone.permission_set.create(codename="view_relic"), *rights("view_session")}
    moderators.permissions.add(*odd)
    player.user_permissions.set(odd)
    submit(admin_client, f"/admin/auth/group/{moderators.pk}/change/", name="Garde")
    submit(admin_client, page_of(player), name="Sir Alrik")
    assert odd < set(Group.objects.get(name="Garde").permissions.all())
    assert odd == set(Player.objects.get(name="Sir Alrik").user_permissions.all())


def test_the_groups_have_no_plus_that_could_add_no_box(admin_client, player, moderators):
    page = admin_client.get(page_of(player)).text
    assert ('name="groups"' in page, "add_id_groups" in page) == (True, False)
