import re
from urllib.parse import urlencode

import django
import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils.module_loading import import_string

from gamblers import GAME, Gambler
from wuerfelkrieg.models import Match, Table

HAS_RECORDS = apps.is_installed("wuerfelkrieg.records")


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_stranger_is_sent_to_the_hosts_login(client, db, method):
    response = getattr(client, method)(f"{GAME}?table=house")
    assert response.url == f"/login/?next={GAME}%3Ftable%3Dhouse"


def test_a_post_needs_the_pages_token_with_or_without_the_middleware(gambler):
    gambler.client = Client(enforce_csrf_checks=True)
    gambler.client.force_login(gambler.user)
    address, fields = gambler.offer(10)
    assert (gambler.client.post(address, fields).status_code, gambler.coins) == (403, 500)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', gambler.html)[1]
    gambler.send(address, fields | {"csrfmiddlewaretoken": token})
    assert gambler.coins == 490


def test_a_redirect_keeps_the_prefix(gambler):
    assert gambler.stake(10).redirect_chain == [(f"{GAME}?match={Match.objects.get().pk}", 302)]


def test_every_link_keeps_the_prefix_and_leads_to_a_page_with_the_credit(gambler):
    gambler.play(10)
    seen, waiting = {"/tavern/"}, set(gambler.links)
    while waiting := waiting - seen:
        seen.add(address := waiting.pop())
        assert address.startswith(GAME)
        gambler.look(address)
        assert "Morpheus aka Apollon" in gambler.html
        waiting |= set(gambler.links)
    ops = set(re.findall(r"op=(\w+)", " ".join(seen)))
    records = {"fame", "luck", "matches", "check", "rules"}
    assert ops & records == (records if HAS_RECORDS else set())


@pytest.mark.parametrize(
    ("own", "expected"),
    [("", "/tavern/"), ("/cellar/", "/cellar/"), ("inn.php", "/games/inn.php")],
)
def test_back_leads_where_the_setting_says_unless_the_table_says_otherwise(gambler, own, expected):
    Table.objects.update(return_to=own)
    gambler.look()
    assert expected in gambler.links
    gambler.play(10)
    assert expected in gambler.links


def test_the_apps_root_leads_to_the_game(client, db):
    assert client.get("/games/?table=house").url == f"{GAME}?table=house"


def test_back_leads_to_the_room_that_the_link_names_on_every_page_of_that_visit(gambler):
    Table.objects.update(return_to="/cellar/")
    forge = "/forge/?anvil=2&fire=hot"
    address, fields = gambler.offer(10)
    gambler.look(f"{GAME}?{urlencode({'next': forge})}")
    gambler.send(gambler.button("stake"), fields)
    gambler.send(gambler.button("finish"))
    seen, waiting = {forge}, set(gambler.links)
    while waiting := waiting - seen:
        seen.add(address := waiting.pop())
        gambler.look(address)
        assert forge in gambler.links, address
        waiting |= set(gambler.links)
    assert len(seen) > 2
    gambler.look(f"{GAME}?match={Match.objects.get().pk}")
    assert forge in gambler.links
    gambler.look()
    assert "/cellar/" in gambler.links


def test_a_click_that_a_script_sends_keeps_the_room(gambler):
    address, fields = gambler.offer(10)
    reply = gambler.client.post(
        f"{address}&next=/šenk/", fields, headers={"Wuerfelkrieg-Stage": "1"}
    )
    assert reply["Content-Location"].endswith("&next=/%25C5%25A1enk/")


@pytest.mark.parametrize(
    "address",
    [
        "https://elsewhere.example/",
        "//elsewhere.example",
        "/\\elsewhere.example",
        "javascript:x",
        "/" + "x" * 200,
        "http://[",
    ],
)
def test_back_leads_to_no_other_host_and_to_nothing_that_a_match_cannot_store(gambler, address):
    gambler.look(f"{GAME}?{urlencode({'next': address})}")
    assert "/tavern/" in gambler.links
    assert "next=" not in gambler.html


@pytest.mark.skipif(django.VERSION < (6, 0), reason="it has no policy of its own")
def test_scripts_and_styles_carry_the_nonce_of_djangos_own_policy(gambler, settings):
    settings.MIDDLEWARE = [
        *settings.MIDDLEWARE,
        "django.middleware.csp.ContentSecurityPolicyMiddleware",
    ]
    settings.SECURE_CSP = {"script-src": [import_string("django.utils.csp.CSP").NONCE]}
    gambler.client = gambler.new_tab()
    [nonce] = re.findall("'nonce-(.*?)'", gambler.look()["Content-Security-Policy"])
    scripts = re.findall("<script.*?>", gambler.html)
    assert {f'nonce="{nonce}"' in script for script in scripts} == {True}


def test_the_game_stands_in_the_hosts_layout_or_else_in_its_own(gambler):
    gambler.look()
    has_layout = apps.is_installed("tavern")
    assert ("The Copper Kettle" in gambler.html) is has_layout
    assert ("wuerfelkrieg/base.css" in gambler.html) is not has_layout
    assert "<title>Würfelkrieg</title>" in gambler.html


def test_a_layout_without_the_block_is_an_error_and_no_empty_page(gambler, settings, tmp_path):
    (tmp_path / "wuerfelkrieg").mkdir()
    (tmp_path / "wuerfelkrieg/base.html").write_text("{% block body %}{% endblock %}")
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    with pytest.raises(ImproperlyConfigured, match="block content"):
        gambler.look()


def test_the_game_speaks_the_projects_language_without_a_middleware(gambler, settings):
    gambler.look()
    is_german = settings.LANGUAGE_CODE == "de"
    assert ("Idee und Umsetzung" if is_german else "Idea and implementation") in gambler.html


def test_the_daily_limit_holds_with_or_without_time_zones(gambler):
    Table.objects.update(daily_limit=1)
    gambler.play(10)
    assert "wk-offer" not in gambler.html


@pytest.mark.skipif(not HAS_RECORDS, reason="no records")
def test_the_hall_of_fame_names_a_winner_but_not_their_mail_address(gambler):
    gambler.play(50)
    onlooker = Gambler("bo@example.org")
    onlooker.look(f"{GAME}?op=fame")
    assert ">ada<" in onlooker.html
    assert "example.org" not in onlooker.html


def test_the_shipped_table_has_its_name_in_the_projects_language(gambler, settings):
    name = "Der große Tisch" if settings.LANGUAGE_CODE == "de" else "The big table"
    assert name in gambler.look().text
    assert Table.objects.get().name == name


def test_gold_is_marked_as_a_plain_number_whatever_the_separators(gambler, settings):
    settings.USE_THOUSAND_SEPARATOR = True
    gambler.row.update(coins=5000)
    assert set(re.findall(r'data-gold="(.*?)"', gambler.look().text)) == {"5000"}
