"""Playing through the real page under real PHP."""

import json
import re
from unittest.mock import ANY

import pytest
from django.utils import translation
from django.utils.translation import gettext

from casino.bridge import linking
from casino.bridge.models import Server
from tests.support.game import offer_on, table
from tests.support.linked import LOSS
from tests.support.logd import EDITIONS, Visitor
from wuerfelkrieg.models import Match

every_edition = pytest.mark.parametrize("edition", EDITIONS)


@every_edition
def test_a_player_stakes_rolls_is_paid_and_goes_back(visitor, host):
    table("eulenfels", opponent="Käpt'n Ørn 龍")
    visitor.stake(250, word='Glück\'s \\ "7"')
    assert visitor.gold == 750
    assert [label for label, _ in visitor.navs] == ["Roll", "Roll to the end", "Rules and odds"]
    visitor.follow("Roll").press("roll").follow("Roll")
    assert visitor.gold == 1250

    assert "<title>Würfelkrieg</title>" in visitor.html
    assert "Käpt'n Ørn 龍" in visitor.words
    assert "Morpheus aka Apollon" in visitor.words
    assert visitor.player.name == "`@Jäger `&Jörg"
    assert Match.objects.get().word == 'Glück\'s \\ "7"'
    [news] = host.news
    assert all(part in news for part in ("`&`@Jäger `&Jörg`0`2", "`^250`2 gold", "Würfelkrieg"))

    visitor.stake(250, LOSS).press("finish").follow("Back")
    assert "<title>Inn</title>" in visitor.html
    assert (visitor.gold, host.log) == (1000, "")


def test_every_link_and_form_of_every_page_is_one_that_the_server_allows(visitor):
    visitor.stake().press("finish")
    waiting, seen = [visitor.row], set()
    while waiting:
        row = waiting.pop()
        for address in re.findall(r'(?:href|action)="(wuerfelkrieg[^"]*)"', row["output"]):
            address = address.replace("&amp;", "&")
            if (page := re.sub(r"[?&]c=.*", "", address)) not in seen:
                seen.add(page)
                visitor.row = row
                assert not visitor.open(address).was_bad_nav
                assert visitor.navs
                waiting.append(visitor.row)
    ops = {op for page in seen for op in re.findall(r"op=(\w+)", page)}
    assert ops >= {"stake", "rules", "matches", "luck", "fame", "check"}


def test_an_address_that_was_not_offered_never_reaches_the_service(visitor):
    visitor.stake()
    visitor.open(f"wuerfelkrieg.php?op=finish&match={Match.objects.get().pk}&round=1&c=1")
    assert visitor.was_bad_nav
    assert Match.objects.get().is_open


def test_each_table_has_its_own_nav_stakes_and_way_back(host):
    linking.set_table(host.server, "castle.php", "nobles")
    table("nobles", stakes="777")
    host.install(host.server, "nb")
    visitor = Visitor(host)
    assert (visitor.way_back, "777 gold" in visitor.words) == ("inn.php", False)
    visitor.walk_in(table=1)
    assert (visitor.way_back, "777 gold" in visitor.words) == ("castle.php", True)


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_a_german_server_gets_its_umlauts(host):
    Server.objects.update(language="de")
    visitor = Visitor(host)
    with translation.override("de"):
        assert gettext("B?Back")[2:] in dict(visitor.navs)


def test_a_server_that_was_moved_to_another_charset_can_say_so(host):
    host.write(
        "dbconnect.php", host.read("dbconnect.php") + "define('WUERFELKRIEG_CHARSET', 'UTF-8');"
    )
    title = re.search("<title>(.*)</title>", Visitor(host).html)[1]
    assert title.encode(host.codec) == "Würfelkrieg".encode()


def test_the_players_purchases_are_kept(host):
    purchases = 's:6:"healer";i:3;s:5:"farbe";s:4:"grün";'
    visitor = Visitor(host, donationconfig=f"a:2:{{{purchases}}}")
    visitor.stake()
    assert visitor.row["donationconfig"].startswith(f'a:4:{{{purchases}s:12:"wuerfelkrieg";')


@pytest.mark.parametrize("edition", ["ds"])
def test_the_players_purchases_are_kept_as_json_on_ds(host):
    visitor = Visitor(host, donationconfig='{"healer":3}')
    visitor.stake()
    assert json.loads(visitor.row["donationconfig"]) == {
        "healer": 3,
        "wuerfelkrieg": visitor.cursor,
        "wuerfelkrieg_day": ANY,
    }


@pytest.mark.parametrize("edition", ["0.9.7", "ds"])
@pytest.mark.parametrize("stored", ['a:1:{s:9:"healer";i:3;}', "i:3;"])
def test_purchases_that_do_not_parse_are_never_overwritten(host, stored):
    visitor = Visitor(host, donationconfig=stored)
    assert visitor.row["donationconfig"] == stored
    assert visitor.way_back == "inn.php"
    assert "account 1: the account's donationconfig does not parse" in host.log


def test_a_huge_form_is_refused_in_words(visitor):
    address, hidden = offer_on(visitor.html)
    visitor.open(address, hidden | {"stake": 10, "word": "ü" * 100_000})
    assert "That is far too long" in visitor.words
    assert visitor.gold == 1000
