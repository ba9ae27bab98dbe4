import pytest

from casino.dicehall.models import tables_of
from casino.dicehall.navs import table_at
from casino.places.models import Place
from tests.support.forms import submit
from tests.support.game import play_match, start_match, table
from tests.support.linked import Guest, link_server
from wuerfelkrieg.models import Match

pytestmark = pytest.mark.usefixtures("english")

TABLES = "/admin/wuerfelkrieg/table/"


@pytest.fixture
def cellar(db):
    return Place.objects.create(slug="cellar", name="Keller")


def place(slug):
    return Place.objects.get(slug=slug)


def change(admin_client, slug, **changes):
    return submit(admin_client, f"{TABLES}{table(slug).pk}/change/", **changes).text


def tables_in(slug):
    opened = [table_at(nav.address) for nav in place(slug).navs.all()]
    return [each.slug for each in opened if each]


def delete(admin_client, doomed):
    return admin_client.post(f"/admin/places/place/{doomed.pk}/delete/", {"post": "yes"})


def test_a_nav_follows_its_table_as_the_admin_worded_it(admin_client, cellar):
    place("inn").navs.filter(address=table("inn").address).update(label="Zum Kamin")
    change(admin_client, "inn", place=cellar.pk)
    assert (tables_in("inn"), tables_in("cellar")) == ([], ["inn"])
    assert cellar.navs.get().label == "Zum Kamin"


def test_the_bare_nav_follows_its_table_and_keeps_opening_it(admin_client, cellar):
    change(admin_client, "casino", place=cellar.pk)
    assert (tables_in("casino"), tables_in("cellar")) == ([], ["casino"])
    change(admin_client, "inn", place=place("casino").pk)
    assert (tables_in("casino"), tables_in("cellar")) == (["inn"], ["casino"])
    assert 'href="/cellar.php"' in admin_client.get(f"/{cellar.navs.get().address}").text


def test_a_bare_nav_does_not_fall_to_the_casinos_second_table(admin_client, cellar):
    submit(admin_client, f"{TABLES}add/", name="Neu", slug="new", place=place("casino").pk)
    change(admin_client, "casino", place=cellar.pk)
    assert (tables_in("casino"), tables_in("cellar")) == (["new"], ["casino"])


def test_a_short_cut_stays_and_no_place_gets_a_nav_twice(admin_client, cellar):
    for other in (cellar, place("casino")):
        other.navs.create(label="Kamin", address=table("inn").address)
    change(admin_client, "inn", place=cellar.pk)
    found = [tables_in(slug) for slug in ("inn", "cellar", "casino")]
    assert found == [[], ["inn"], ["casino", "inn"]]


def test_a_moved_table_that_no_nav_leads_to_is_pointed_out(admin_client, cellar):
    place("inn").navs.all().delete()
    assert "No nav leads to this table" in change(admin_client, "inn", place=cellar.pk)


def test_a_deleted_table_takes_its_bare_nav_along(admin_client):
    admin_client.post(f"{TABLES}{table().pk}/delete/", {"post": "yes"})
    assert (tables_in("casino"), tables_in("inn")) == ([], ["inn"])


@pytest.mark.parametrize("address", ["keller", "keller.php", "www.example.com"])
def test_a_way_back_that_leads_nowhere_is_saved_with_a_warning_and_listed(admin_client, address):
    listing = change(admin_client, "inn", return_to=address)
    assert f"“{address}” leads nowhere" in listing
    assert f'dead_link">{address}<' in listing


@pytest.mark.parametrize(("address", "is_dead"), [("village.php", False), ("keller", True)])
def test_a_linked_tables_way_back_is_judged_by_its_form(admin_client, address, is_dead):
    linked = tables_of(link_server()).get()
    assert ("Name a page such" in change(admin_client, linked.slug, return_to=address)) == is_dead


@pytest.mark.parametrize("field", ["place", "return_to"])
def test_a_place_stays_while_a_table_stands_in_it_or_leads_back_to_it(admin_client, cellar, field):
    change(admin_client, "inn", **{field: cellar.pk if field == "place" else "cellar.php"})
    assert "“Der Tisch am Kamin” stands here, or leads back" in delete(admin_client, cellar).text
    assert Place.objects.filter(pk=cellar.pk).exists()


def test_deleting_a_place_mentions_the_matches_that_lead_back_to_it(admin_client, cellar, player):
    start_match(player, at="inn")
    change(admin_client, "inn", place=cellar.pk)
    page = admin_client.get(f"/admin/places/place/{place('inn').pk}/delete/")
    assert "will lead back to the casino instead: 1" in page.text
    assert delete(admin_client, place("inn")).status_code == 302


def test_a_match_whose_place_is_deleted_leads_back_to_the_casino(admin_client, cellar, player):
    finished, under_way = play_match(player, at="inn"), start_match(player, at="inn")
    guest = Guest(link_server())
    guest.stake()
    change(admin_client, "inn", place=cellar.pk)
    delete(admin_client, place("inn"))
    ways_back = dict(Match.objects.values_list("pk", "way_back"))
    assert [ways_back.pop(match.pk) for match in (finished, under_way)] == ["casino.php"] * 2
    assert list(ways_back.values()) == ["inn.php"]


def test_a_table_that_passes_through_no_place_leaves_no_nav_behind(admin_client, cellar):
    assert "No nav leads to" in change(admin_client, "inn", place=[], return_to="casino.php")
    change(admin_client, "inn", place=cellar.pk, return_to="")
    assert (tables_in("inn"), tables_in("cellar")) == ([], ["inn"])


def test_a_tables_delete_page_lists_its_navs(admin_client, cellar):
    cellar.navs.create(label="Kamin", address=table("inn").address)
    page = admin_client.get(f"{TABLES}{table('inn').pk}/delete/").text
    assert "The nav “Kamin” in “Keller”" in page
    assert "” in “Die Kneipe”" in page


@pytest.mark.parametrize(
    ("is_plain", "ticks", "has_duels"),
    [(True, {}, False), (False, {}, False), (False, {"allows_duels": "on"}, True)],
)
def test_a_new_linked_table_has_duels_only_if_asked(admin_client, is_plain, ticks, has_duels):
    server = link_server().pk
    address = f"{TABLES}add/" if is_plain else f"{TABLES}add/?server={server}"
    typed = {"name": "Neu", "slug": "new", "server": server, "return_to": "inn.php", **ticks}
    said = submit(admin_client, address, **typed).text
    assert (table("new").allows_duels, "starts without duels" in said) == (has_duels, is_plain)


def test_a_new_table_on_the_site_has_duels(admin_client, cellar):
    submit(admin_client, f"{TABLES}add/", name="Neu", slug="new", place=cellar.pk)
    assert table("new").allows_duels


def test_a_second_table_in_a_place_gets_a_nav_with_its_own_name(admin_client, cellar):
    for name in ("Fass", "Kiste"):
        submit(admin_client, f"{TABLES}add/", name=name, slug=name.lower(), place=cellar.pk)
    change(admin_client, "inn", name="Kamin", place=cellar.pk)
    assert {nav.label for nav in cellar.navs.all()} == {"W?Würfelkrieg spielen", "Kiste", "Kamin"}
