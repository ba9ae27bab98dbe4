"""Every page that links lead to, and every form with bad input, in each language.

Django's own catalogues have gaps, which Czech would fill with German, and address people formally.
casino/extra_locale holds the texts that we word ourselves.
"""

import re
from html import unescape
from io import BytesIO
from urllib.parse import urljoin, urlsplit

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.test import Client
from django.utils.translation.trans_real import DjangoTranslation

from tests.support.forms import admin_pages, form_on, submit
from tests.support.game import play_match
from tests.support.installs import ROOT
from tests.support.players import PASSWORD, make_player

FORMAL = {
    "de": r"\b(Ihr\w*|Ihnen)\b|\w Sie\b|\bSie (haben|sind|können|dürfen|müssen)\b",
    "cs": r"(?i)\b(v[aá]š\w*|vás|vám|jste|\w+(ejte|ěte|ete|íte|áte|[bcčďjlmňrřťvzž]te))\b",
}
BAD_TEXTS = ["", "-1", "9" * 16, "\0" * 6000, "password", "inn"]
VISITORS_FORMS = ["/create.php", "/login.php", "/admin/login/"]


@pytest.fixture
def spoken(monkeypatch):
    """What each text that was asked for became; None where its own language lacks it."""
    texts = {}

    def watch(method):
        def watched(catalogue, text, *plural):
            said = method(catalogue, text, *plural)
            is_known = text in catalogue._catalog or (text, 0) in catalogue._catalog
            texts[catalogue.language(), text] = said if is_known else None
            return said

        return watched

    for name in ("gettext", "ngettext"):
        monkeypatch.setattr(DjangoTranslation, name, watch(getattr(DjangoTranslation, name)))
    return texts


def our_texts(language):
    """A plural "you" in them, such as the card players', would look formal."""
    files = ROOT.glob(f"*/locale/{language}/LC_MESSAGES/django.po")
    messages = [message for file in files for message in read_po(BytesIO(file.read_bytes()))]
    return {message.id[0] if message.pluralizable else message.id for message in messages}


def follow_every_link(client, *starts):
    waiting, seen = list(starts), set()
    while waiting:
        address = waiting.pop()
        # One page of each kind is enough.
        kind = re.sub(r"\d+", "", address.partition("?")[0] if "/admin/" in address else address)
        if kind not in seen:
            seen.add(kind)
            page = client.get(address, follow=True)
            if page["Content-Type"].startswith("text/html"):
                found = re.findall(r'<a [^>]*href="([^"#]+)"', page.text)
                links = (urljoin(address, unescape(link)) for link in found)
                waiting += [link for link in links if not urlsplit(link).netloc]
    return seen


def send_bad_input(client, address):
    page = client.get(address)
    if page.status_code == 403:
        return
    form = form_on(page)
    typed = [name for name in form if not re.search("_FORMS$|-id$|^initial-|^form_id$", name)]
    for text in BAD_TEXTS:
        client.post(address, form | dict.fromkeys(typed, text), follow=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "language",
    # Each language sends the database the same input.
    ["de", *(pytest.param(other, marks=pytest.mark.one_database) for other in ("cs", "en"))],
)
def test_every_page_and_error_is_in_the_language_and_informal(
    admin_client, admin_user, player, spoken, language
):
    visitor, guest = Client(), Client()
    guest.force_login(player, "casino.accounts.backends.PlayerBackend")
    play_match(admin_user, 250, "PPP")
    Group.objects.get_or_create(name="Moderators")
    for client in (visitor, guest, admin_client):
        client.cookies["django_language"] = language
    other = make_player("Bertil")
    own = [f"/admin/accounts/player/{other.pk}/{part}/" for part in ("gold", "password")]
    spoken.clear()

    follow_every_link(visitor, "/", "/nirgends.php", "/admin/")
    follow_every_link(guest, "/logout.php", "/admin/")
    assert len(follow_every_link(admin_client, "/", "/admin/")) > 30
    for address in admin_pages("change"):
        submit(admin_client, address, _continue="1")
    for address in [*admin_pages("change", "add"), *own, "/password.php"]:
        send_bad_input(admin_client, address)
    admin_client.post("/password.php", {"new_password1": "ab", "new_password2": "cd"})
    for address in VISITORS_FORMS:
        send_bad_input(visitor, address)
    visitor.post("/create.php", {"username": "Kunigunde", "password": "Kunigunde"})
    submit(admin_client, own[1], password1=PASSWORD, password2=PASSWORD)
    follow_every_link(admin_client, *admin_pages("history", "changelist"))
    for address in admin_pages("delete"):
        submit(admin_client, address)

    # A place's text is looked up too, with a context, in case it is a shipped one.
    said = {
        text: words
        for (asked, text), words in spoken.items()
        if asked == language and "\x04" not in text
    }
    assert len(said) > 300
    if language == "en":
        assert {asked for asked, _text in spoken} == {"en"}
        return
    # The admin's history looks up the English labels that it stored, and finds none of ours.
    as_they_are = str([settings.LANGUAGES, *LogEntry.objects.values_list("change_message")])
    assert [text for text in said if not said[text] and text not in as_they_are] == []
    djangos = [said[text] or "" for text in said.keys() - our_texts(language)]
    assert [words for words in djangos if re.search(FORMAL[language], words)] == []


def test_czech_says_in_czech_that_a_password_is_too_short(client, db):
    client.cookies["django_language"] = "cs"
    page = client.post("/create.php", {"username": "Jan", "password": "kurz"})
    assert "Heslo je příliš krátké. Musí mít alespoň 8 znaků." in page.text
