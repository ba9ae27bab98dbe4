import pytest
from django.test import Client

from marias import sheets
from marias.models import Sheet
from marias.terms import Terms
from marias.urls import urlpatterns
from tests.marias.evening import answers, play, text, url

OWNERS_ROUTES = [route for route in urlpatterns if "pk" in route.pattern.converters]


@pytest.mark.parametrize("route", OWNERS_ROUTES, ids=lambda route: route.name)
def test_nobody_but_the_owner_reaches_a_sheet(sheet, admin_client, route):
    entry = play(sheet)
    address = url(route.name, *[sheet.pk, entry.key][: len(route.pattern.converters)])
    assert admin_client.get(address).status_code == 404
    assert admin_client.post(address, answers(sheet)).status_code == 404
    assert Client().post(address, answers(sheet)).url.startswith("/login.php")
    assert list(sheet.entries.all()) == [entry]


def test_a_player_lists_only_their_own_sheets(sheet, admin_client):
    assert "Jana" not in admin_client.get(url("home")).text
    assert "Jana" not in Client().get(url("home")).text


def test_a_deal_is_not_reached_through_another_sheet(player, player_client, sheet):
    key = play(sheet).key
    other = sheets.open_sheet(player, ["A", "B", "C"], Terms())
    sheets.share(other, "en")
    shared = player_client.get(url("shared_deal", other.link_key, key))
    assert shared.url == url("shared_score", other.link_key)
    assert player_client.get(url("correct_deal", other.pk, key)).url == url("score", other.pk)
    player_client.post(url("delete_deal", other.pk, key))
    assert sheet.entries.exists()


def share(client, sheet):
    return client.post(url("share", sheet.pk), follow=True).context["link"]


def test_the_link_shows_the_score_and_bills_but_nothing_of_the_owner(player, player_client, sheet):
    key = play(sheet).key
    link = share(player_client, sheet)
    for address in (link, f"{link}deals/{key}/"):
        page = Client().get(address)
        assert "0.20 Kč" in text(page)
        assert "Jana" in page.text
        assert player.username not in page.text
        assert url("sheet", sheet.pk) not in page.text
        assert page["X-Robots-Tag"] == "noindex"
        assert page["Referrer-Policy"] == "same-origin"
        assert "no-store" in page["Cache-Control"]
        assert Client().post(address, answers(sheet)).status_code == 405


def test_a_second_click_keeps_the_link_that_was_sent(player_client, sheet):
    assert share(player_client, sheet) == share(player_client, sheet)


def test_a_revoked_link_never_works_again(player_client, sheet):
    old = share(player_client, sheet)
    player_client.post(url("revoke", sheet.pk))
    assert share(player_client, sheet) != old
    page = Client().get(old, headers={"Accept-Language": "cs-CZ"})
    assert page.status_code == 404
    assert "k žádnému lístku nevede" in page.text
    assert "Jana" not in page.text


def test_an_old_form_revokes_no_newer_link(player_client, sheet):
    sheets.share(sheet, "en")
    old_form = {"link": sheet.link_key}
    player_client.post(url("revoke", sheet.pk), old_form)
    newer = share(player_client, sheet)
    assert "This is a newer one" in text(
        player_client.post(url("revoke", sheet.pk), old_form, follow=True)
    )
    assert Client().get(newer).status_code == 200


@pytest.mark.parametrize("route", ["share", "revoke"])
def test_a_button_that_was_pressed_before_the_login_leads_to_the_table(player_client, sheet, route):
    assert player_client.get(url(route, sheet.pk)).url == url("table", sheet.pk)
    assert Sheet.objects.get().link_key is None
