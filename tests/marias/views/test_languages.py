import pytest
from django.conf import settings
from django.test import Client

from marias import sheets
from tests.marias.evening import text, url


def language(browser, address, chosen=None):
    client = Client(headers={"Accept-Language": browser})
    if chosen:
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = chosen
    return client.get(address, follow=True).text.split('<html lang="')[1][:2]


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [("cs-CZ,en;q=0.5", "cs"), ("en-GB", "en"), ("sk,cs", "cs"), ("fr", "de")],
)
def test_a_browser_gets_its_language_on_the_score_sheet_and_its_login(db, accepted, expected):
    for address in (url("home"), url("open"), f"/create.php?next={url('open')}"):
        assert language(accepted, address) == expected
    assert language(accepted, "/login.php") == "de"


def test_a_chosen_language_beats_the_browsers(db):
    assert language("cs", url("open"), chosen="de") == "de"


def test_a_cache_keeps_the_languages_apart(db):
    assert "Accept-Language" in Client().get(url("calculator"))["Vary"]


def test_the_link_speaks_its_owners_language_where_we_lack_the_readers(sheet):
    sheets.share(sheet, "cs")
    link = url("shared_score", sheet.link_key)
    assert [language(browser, link) for browser in ("fr", "en-US", "de-AT")] == ["cs", "en", "de"]
    assert language("fr", link, chosen="de") == "de"


def test_the_shared_page_calls_the_rules_rules(sheet):
    sheets.share(sheet, "cs")
    assert "Pravidla: Klasika" in text(Client().get(url("shared_score", sheet.link_key)))
