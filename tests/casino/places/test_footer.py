import pytest

from casino.places.models import Place
from tests.support.forms import submit

LINK = '<a href="/impressum.php">Impressum &amp; &lt;mehr&gt;</a>'


def test_a_ticked_place_is_linked_from_every_page(admin_client, client):
    notice = {"name": "`^Impressum & <mehr>", "slug": "impressum", "text": "Wort " * 4000}
    submit(admin_client, "/admin/places/place/add/", **notice, in_footer="on")

    for page in ("/casino.php", "/login.php", "/marias/calculator/", "/admin/login/", "/nowhere"):
        assert LINK in client.get(page).text, page
    assert LINK in admin_client.get("/wuerfelkrieg.php", follow=True).text
    assert client.get("/impressum.php").text.count("Wort") == 4000


@pytest.mark.django_db
def test_other_places_are_not(client):
    Place.objects.create(name="Impressum", slug="impressum")
    assert "impressum.php" not in client.get("/login.php").text
