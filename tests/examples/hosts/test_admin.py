"""The admin, and the records behind its report. The hosts have both or neither."""

import re

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import translation

from gamblers import GAME, Gambler
from wuerfelkrieg.models import Match, Table

pytestmark = pytest.mark.skipif(not apps.is_installed("django.contrib.admin"), reason="no admin")
MATCHES, TABLES = "/admin/wuerfelkrieg/match/", "/admin/wuerfelkrieg/table/"


@pytest.fixture
def admin(db):
    return Gambler("wirtin@example.org", is_staff=True, is_superuser=True)


def page_of(user, action, *arguments):
    return reverse(f"admin:{user._meta.app_label}_{user._meta.model_name}_{action}", args=arguments)


def test_every_page_of_the_games_admin_opens(gambler, admin):
    gambler.play(10)
    admin.look("/admin/")
    pages = {link for link in admin.links if link.startswith("/admin/wuerfelkrieg")}
    assert {MATCHES, TABLES, "/admin/wuerfelkrieg_records/report/"} <= pages
    for page in pages:
        admin.look(page)
    admin.look(f"{TABLES}{Table.objects.get().pk}/change/")
    assert f"{GAME}?table=house" in admin.links


def test_a_match_is_found_by_its_player_and_cannot_be_deleted_by_itself(gambler, admin):
    gambler.play(10)
    admin.play(10)
    match = Match.objects.get(player=gambler.user)
    assert admin.look(f"{MATCHES}?q=ADA").context["cl"].result_list == [match]
    assert match.seed in admin.look(f"{MATCHES}{match.pk}/change/").text
    assert admin.client.post(f"{MATCHES}{match.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_table_added_in_the_admin_can_be_played(gambler, admin):
    terms = {"stakes": "7", "payout_percent": 300, "opponent": "Hilde", "return_to": "/tavern/"}
    saved = admin.send(f"{TABLES}add/", {"name": "Cellar", "slug": "cellar", "is_open": 1, **terms})
    assert [message.level_tag for message in saved.context["messages"]] == ["success"]
    Table.objects.exclude(slug="cellar").delete()
    gambler.play(7)
    assert gambler.coins == 514


@pytest.mark.parametrize("from_the_list", [False, True])
def test_the_right_to_delete_users_covers_one_with_an_open_match(gambler, from_the_list):
    clerk, user = Gambler("clerk@example.org", is_staff=True), gambler.user
    rights = [f"{verb}_{user._meta.model_name}" for verb in ("view", "delete")]
    clerk.user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    gambler.play(10)
    gambler.stake(10)
    if from_the_list:
        chosen = {"action": "delete_selected", "_selected_action": user.pk}
        clerk.send(page_of(user, "changelist"), chosen)
        clerk.send(page_of(user, "changelist"), chosen | {"post": "yes"})
    else:
        clerk.look(page_of(user, "delete", user.pk))
        clerk.send(page_of(user, "delete", user.pk), {"post": "yes"})
    assert not gambler.row.exists()
    assert not Match.objects.exists()


def test_the_report_drops_a_deleted_users_matches(gambler, admin):
    def staked():
        line, _name = admin.look("/admin/wuerfelkrieg_records/report/").context_data["lines"][-1]
        return line.takings.staked

    gambler.play(100)
    admin.play(10)
    gambler.user.delete()
    assert staked() == 10


def test_the_admin_speaks_of_neither_places_nor_logd(gambler, admin, settings):
    settings.LANGUAGE_CODE = "en"
    gambler.play(10)
    terms = {"name": "Cellar", "slug": "c", "stakes": "7", "payout_percent": 200, "opponent": "H"}
    report = "/admin/wuerfelkrieg_records/report/"
    pages = [TABLES, f"{TABLES}{Table.objects.get().pk}/change/", MATCHES, report]
    with translation.override("en"):
        texts = [
            *(admin.look(page).text for page in pages),
            admin.send(f"{TABLES}add/", terms | {"return_to": "no address"}).text,
            admin.send(f"{TABLES}add/", terms | {"return_to": "/nowhere/"}).text,
            admin.client.get(f"{report}?csv=1").getvalue().decode(),
        ]
    assert "Enter a path" in texts[-3]
    assert "leads nowhere. Write a path" in texts[-2]
    assert texts[-1].splitlines()[1].startswith(Table.objects.first().name)
    assert texts[-1].split(";").index("Staked") == 6
    assert len({len(re.split("[,;]", line)) for line in texts[-1].splitlines()}) == 1
    assert re.findall(r"LoGD|\b[Pp]lace\b|inn\.php|Zurück", " ".join(texts)) == []
