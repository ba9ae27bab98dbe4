import pytest
from django.contrib.auth.models import Group, Permission

from casino.accounts.models import HouseRules, Player
from casino.places.models import Place
from tests.support.forms import form_on, submit
from tests.support.game import table

pytestmark = pytest.mark.usefixtures("english")

RULES = "/admin/accounts/houserules/1/change/"


@pytest.fixture
def cellar(db):
    place = Place.objects.create(slug="cellar", name="Keller", text="dunkel\nund feucht")
    for label in "ABC":
        place.navs.create(label=label, address="inn.php")
    return place


def page_of(row):
    return f"/admin/{row._meta.app_label}/{row._meta.model_name}/{row.pk}/change/"


def labels(place):
    return [nav.label for nav in place.navs.all()]


def test_a_form_opened_before_a_ban_does_not_lift_it(admin_client, player):
    earlier = form_on(admin_client.get(page_of(player)))
    submit(admin_client, page_of(player), is_active=[])
    assert admin_client.post(page_of(player), earlier | {"name": "Sir Alrik"}).status_code == 302
    assert Player.objects.values_list("name", "is_active").get(pk=player.pk) == ("Sir Alrik", False)


def test_a_field_that_both_changed_is_overwritten_only_after_a_warning(admin_client):
    earlier = form_on(admin_client.get(RULES))
    submit(admin_client, RULES, start_gold="700", top_up_to="0")
    warned = admin_client.post(RULES, earlier | {"start_gold": "1.000"})
    assert "This became “700”" in warned.text
    assert HouseRules.current().start_gold == 700
    admin_client.post(RULES, form_on(warned))
    assert (HouseRules.current().start_gold, HouseRules.current().top_up_to) == (1000, 0)


def test_the_same_form_sent_twice_is_no_clash(admin_client):
    form = form_on(admin_client.get(RULES)) | {"start_gold": "1.000"}
    assert [admin_client.post(RULES, form).status_code for _ in range(2)] == [302, 302]


def test_line_ends_that_the_browser_rewrote_are_no_clash(admin_client, cellar):
    submit(
        admin_client, page_of(cellar), **{"initial-text": "dunkel\r\nund feucht", "text": "hell"}
    )
    assert Place.objects.get(pk=cellar.pk).text == "hell"


def test_inline_rows_that_were_changed_added_or_deleted_meanwhile_stay_so(admin_client, cellar):
    earlier = form_on(admin_client.get(page_of(cellar)))
    cellar.navs.filter(label="A").delete()
    cellar.navs.filter(label="B").update(label="B2")
    cellar.navs.create(label="D")
    mine = {"navs-1-position": "1", "navs-2-label": "C2", "navs-3-label": "E"}
    saved = admin_client.post(page_of(cellar), earlier | mine, follow=True)
    assert "Navs: what was removed" in saved.text
    assert labels(cellar) == ["B2", "C2", "D", "E"]


def test_a_clash_in_an_inline_row_is_shown_on_that_row(admin_client, cellar):
    earlier = form_on(admin_client.get(page_of(cellar)))
    cellar.navs.filter(label="A").update(place=Place.objects.get(slug="inn"))
    cellar.navs.filter(label="C").update(label="theirs")
    warned = admin_client.post(page_of(cellar), earlier | {"navs-2-label": "mine"})
    assert "This became “theirs”" in warned.text
    admin_client.post(page_of(cellar), form_on(warned))
    assert labels(cellar) == ["B", "mine"]


def test_a_right_taken_from_a_group_is_not_given_back(admin_client):
    group = Group.objects.create(name="Wachen")
    group.permissions.set(Permission.objects.filter(codename="change_place"))
    earlier = form_on(admin_client.get(page_of(group)))
    group.permissions.clear()
    admin_client.post(page_of(group), earlier | {"name": "Garde"})
    assert not Group.objects.get(name="Garde").permissions.exists()


def test_a_first_selection_survives_an_error_in_another_field(admin_client):
    group, right = (
        Group.objects.create(name="Wachen"),
        Permission.objects.get(codename="change_place"),
    )
    refused = submit(admin_client, page_of(group), name="", permissions=[right.pk])
    admin_client.post(page_of(group), form_on(refused) | {"name": "Garde"})
    assert list(group.permissions.all()) == [right]


def test_a_form_opened_earlier_reverts_neither_a_payout_nor_a_move(admin_client, cellar):
    address = page_of(table())
    earlier = form_on(admin_client.get(address))
    submit(admin_client, address, payout_percent="190", place=cellar.pk)
    admin_client.post(address, earlier | {"name": "Neu"})
    assert (table().name, table().payout_percent, table().placement.place) == ("Neu", 190, cellar)


def test_a_form_sent_twice_adds_its_nav_once(admin_client, cellar):
    form = form_on(admin_client.get(page_of(cellar))) | {"navs-3-label": "a"}
    assert [admin_client.post(page_of(cellar), form).status_code for _ in range(2)] == [302, 302]
    assert labels(cellar) == ["A", "B", "C", "a"]
