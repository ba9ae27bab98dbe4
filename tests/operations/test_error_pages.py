from unittest import mock

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import translation

from tests.support.visitors import Visitor

FORM = "application/x-www-form-urlencoded"


def failing(client, error):
    with mock.patch("casino.ops.disks.sqlite_file", side_effect=error):
        return client.get("/healthz")


ERRORS = [
    (400, "Not at this address", lambda client: client.get("/", HTTP_HOST="other.test")),
    (400, "Not understood", lambda client: client.generic("POST", "/language/", "&" * 2000, FORM)),
    (403, "The form has expired", lambda client: client.post("/login.php")),
    (404, "A dead end", lambda client: client.get("/no/such/page")),
    (405, "Not understood", lambda client: client.get("/bridge/wuerfelkrieg")),
    (413, "Too much at once", lambda client: client.post("/login.php", {"a": "x" * 2**20})),
    (500, "Something broke", lambda client: failing(client, ZeroDivisionError)),
    (503, "One moment, please", lambda client: failing(client, OperationalError)),
]


@pytest.fixture
def strict_client(db):
    return Client(enforce_csrf_checks=True, raise_request_exception=False)


@pytest.mark.one_database
@pytest.mark.parametrize("language", ["de", "en", "cs"])
@pytest.mark.parametrize(("status", "title", "provoke"), ERRORS)
def test_an_error_is_in_the_visitors_language(strict_client, language, status, title, provoke):
    strict_client.cookies["django_language"] = language
    translation.activate("cs" if language == "de" else "de")  # the thread's last visitor
    response = provoke(strict_client)
    with translation.override(language):
        assert response.status_code == status
        assert response.get("Content-Length") in (None, str(len(response.content)))
        assert f'<html lang="{language}">' in response.text
        assert f"<title>{translation.gettext(title)}" in response.text


@pytest.mark.one_database
def test_a_form_is_read_as_utf_8_or_refused_by_name(install_on_test_database):
    visitor = Visitor(install_on_test_database.serve("--workers=1").url)
    part = b'--x\r\nContent-Disposition: form-data; name="language"\r\n\r\nen\r\n--x--\r\n'

    def post(kind, body=b"language=cs", address="language/?a=%ff"):
        return visitor.open(address, body, {"Content-Type": kind})

    for odd in ("=latin-1", "=utf-16", "=utf-7", "=hex", "=idna", "*=nonsense''%41", "*=''%00"):
        for kind in (FORM, "multipart/form-data; boundary=x"):
            page = post(f"{kind}; charset{odd}")
            assert (page.status, "UTF-8" in page.text) == (415, True), odd
    assert post(f"{FORM}; charset=UTF8").attributes("lang")[0] == "cs"
    assert post("multipart/form-data; boundary=x", part).attributes("lang")[0] == "en"
    assert post(f"{FORM}; charset=utf-8", address="language/?" + "a&" * 2000).status == 400


def test_a_stale_tabs_language_button_works_however_often_it_is_clicked(strict_client):
    page = "http://testserver/inn.php"
    for language in ("cs", "en"):
        form = {"language": language, "csrfmiddlewaretoken": "stale"}
        response = strict_client.post("/language/", form, HTTP_REFERER=page)
        assert (response.url, response.cookies["django_language"].value) == (page, language)


@pytest.mark.parametrize("method", ["get", "post"])
def test_the_language_switch_never_leads_back_to_itself(strict_client, method):
    ask = getattr(strict_client, method)
    assert ask("/language/", HTTP_REFERER="http://testserver/language/").url == "/"
