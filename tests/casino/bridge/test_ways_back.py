"""The way back from a table inside LoGD is always a page that is there, and that is allowed."""

import pytest

from casino.bridge import linking
from casino.bridge.models import Server
from tests.casino.bridge.test_fitting_in_php import at_module
from tests.casino.bridge.test_managing import action, boss, filled, save, stored  # noqa: F401
from tests.support.forms import submit
from tests.support.game import table
from tests.support.logd import Visitor

NO_PAGES = [
    "ü" * 101,
    "x" * 97 + ".php",
    "schänke.php",
    "inn",
    "/inn.php",
    "../inn.php",
    "https://example.org/inn.php",
    "{inn}.php",
    "a&b.php",
    "inn.php#bar",
    "wuerfelkrieg.php",
    "runmodule.php?module=wuerfelkrieg",
]


def save_in_django(admin_client, **changes):
    submit(admin_client, f"/admin/wuerfelkrieg/table/{table('eulenfels').pk}/change/", **changes)
    return stored("return_to")[0]


def test_a_new_table_leads_to_the_village(db):
    linking.link("Eulenfels", "http://127.0.0.1:8000", "")
    assert stored("return_to") == ("village.php",)


@pytest.mark.parametrize("line", [{}, {"WAYS_BACK": "'casino.php'"}])
def test_a_page_that_is_not_there_is_never_offered(host, wire, line):
    table("eulenfels", return_to="casino.php")
    host.install(host.server, host.edition)
    host.define(**line)
    visitor = Visitor(host)
    assert ("Your stake" in visitor.words, visitor.way_back) == (True, "village.php")
    wire.on_reply = lambda reply: b""
    assert "<title>Village" in visitor.walk_in().follow("Back").html


def test_a_stored_way_back_that_is_no_page_locks_nobody_out(host):
    for address in NO_PAGES:
        table("eulenfels", return_to=address)
        host.install(host.server, host.edition)
        for _file in "current", "1.2.0":
            visitor = Visitor(host)
            assert ("Your stake" in visitor.words, visitor.way_back) == (True, "village.php")
            host.upload_release(host.server.service_url, host.server.pk)


def test_neither_admin_saves_what_is_no_page(boss, admin_client):  # noqa: F811
    for address in NO_PAGES:
        save(boss, return_to=address)
        assert "Name a page such as inn.php" in boss.words
        assert save_in_django(admin_client, return_to=address) == "inn.php"


def test_the_servers_admin_saves_only_what_the_file_follows(host):
    host.define(ADMINS=1)
    admin = Visitor(host).follow("Manage the table")
    admin.open(action(admin.html, "save"), filled(admin.html, return_to="castle.php"))
    assert "allows only: village.php, inn.php." in admin.words
    host.define(WAYS_BACK="'inn.php, castle.php'")
    assert admin.open(action(admin.html, "save"), filled(admin.html)).way_back == "castle.php"


def test_the_operator_saves_only_what_a_new_file_would_follow(host, admin_client):
    Visitor(host)
    assert save_in_django(admin_client, return_to="castle.php") == "castle.php"
    host.define(WAYS_BACK="'inn.php, casino.php'")
    Visitor(host)
    assert save_in_django(admin_client, return_to="casino.php") == "castle.php"
    assert save_in_django(admin_client, return_to="inn.php") == "inn.php"


@pytest.mark.parametrize("edition", ["nb"])
def test_a_modules_way_back_is_changed_in_neither_admin(host, admin_client):
    host.define(ADMINS=1)
    admin = at_module(host, "village").follow("Manage the table")
    assert "whose own settings choose the way back" in admin.words
    admin.open(action(admin.html, "save"), filled(admin.html, return_to="castle.php", stakes="7"))
    assert stored("return_to", "stakes") == ("inn.php", "7")
    assert save_in_django(admin_client, return_to="castle.php") == "inn.php"
    assert Server.objects.get().is_module
