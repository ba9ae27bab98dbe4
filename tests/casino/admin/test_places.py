import pytest

from casino.places.models import Place

pytestmark = pytest.mark.usefixtures("english")


def add_place(admin_client, slug="cellar", address="inn.php"):
    nav = {"navs-0-label": "H?Hinauf", "navs-0-address": address, "navs-0-position": 1}
    form = {"name": "Keller", "slug": slug, "navs-TOTAL_FORMS": 1, "navs-INITIAL_FORMS": 0}
    return admin_client.post("/admin/places/place/add/", form | nav)


def test_the_admin_adds_a_place_with_its_navs(admin_client):
    add_place(admin_client)
    assert '<a href="/inn.php" data-key="h">' in admin_client.get("/cellar.php").text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"slug": "login"}, "login.php is another page"),
        ({"slug": "cellar.php"}, "leave out .php"),
        ({"address": "javascript:alert(1)"}, "Enter a page such as"),
        ({"address": "//example.org"}, "Enter a page such as"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(admin_client, change, cause):
    assert cause in add_place(admin_client, **change).text
    assert Place.objects.count() == 2


def test_the_casino_cannot_be_deleted(admin_client):
    casino = Place.objects.get(slug="casino").pk
    assert admin_client.get(f"/admin/places/place/{casino}/delete/").status_code == 403


DEAD = ["keller", "keller.php", "www.example.com", "/keller.php", "wuerfelkrieg.php?table=keller"]
ALIVE = [
    "",
    "inn.php?x=1#y",
    "/inn.php",
    "cellar.php",
    "marias",
    "login.php",
    "https://example.org",
    "wuerfelkrieg.php?op=fame",
    "wuerfelkrieg.php?table=INN",
]


@pytest.mark.parametrize("address", DEAD + ALIVE)
def test_a_nav_that_leads_nowhere_is_saved_with_a_warning_and_listed(admin_client, address):
    listing = admin_client.get(add_place(admin_client, address=address).url).text
    assert (f"“{address}” leads nowhere" in listing) == (address in DEAD)
    assert (f'field-dead_links">{address}<' in listing) == (address in DEAD)


def test_deleting_a_place_deletes_the_navs_that_lead_to_it(admin_client):
    add_place(admin_client)
    inn, cellar = (Place.objects.get(slug=slug) for slug in ("inn", "cellar"))
    inn.navs.create(label="Hinab", address="/cellar.php?x=1")
    address = f"/admin/places/place/{cellar.pk}/delete/"
    assert "The nav “Hinab” in “Die Kneipe”" in admin_client.get(address).text
    admin_client.post(address, {"post": "yes"})
    assert "cellar.php" not in admin_client.get("/inn.php").text
