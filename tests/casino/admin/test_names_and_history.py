import pytest

from casino.places.models import Place
from tests.support.forms import submit
from tests.support.game import challenge, table


@pytest.mark.usefixtures("english")
def test_a_name_that_is_only_colour_codes_is_refused(admin_client, player):
    pages = {
        f"/admin/accounts/player/{player.pk}/change/": ["name"],
        f"/admin/places/place/{Place.objects.first().pk}/change/": ["name", "navs-0-label"],
        f"/admin/wuerfelkrieg/table/{table().pk}/change/": ["name", "opponent"],
    }
    for page, fields in pages.items():
        for field in fields:
            assert "besides colour codes" in submit(admin_client, page, **{field: "`^ `0"}).text


def test_the_history_speaks_the_language_of_whoever_reads_it(admin_client, player):
    person, duel = f"/admin/accounts/player/{player.pk}/", challenge(player)
    admin_client.cookies["django_language"] = "cs"
    submit(admin_client, f"{person}change/", name="Sir Alrik")
    submit(admin_client, f"/admin/wuerfelkrieg/table/{table().pk}/change/", daily_limit="3")
    admin_client.post(f"/admin/wuerfelkrieg/duel/{duel.pk}/call-off/")

    for language, expected in {
        "de": ["Anzeigename geändert", "Partien am Tag geändert", "abgebrochen"],
        "en": ["Changed Display name", "Changed Matches a day", "called off"],
    }.items():
        admin_client.cookies["django_language"] = language
        rows = [person, f"/admin/wuerfelkrieg/table/{table().pk}/"]
        rows.append(f"/admin/wuerfelkrieg/duel/{duel.pk}/")
        for row, words in zip(rows, expected, strict=True):
            assert words in admin_client.get(f"{row}history/").text
