"""The uploaded file's part in fitting in: as a page, a module, and in earlier releases."""

import re
import time

import pytest

from casino.bridge import linking, mail
from casino.bridge.models import Identity, Server
from casino.dicehall.models import Placement
from tests.support.game import table
from tests.support.linked import LOSS
from tests.support.logd import EDITIONS, Visitor
from wuerfelkrieg.models import Match

pytestmark = pytest.mark.slow
every_edition = pytest.mark.parametrize("edition", EDITIONS)


@pytest.fixture
def calls(wire):
    seen = []
    wire.on_request = lambda message: seen.append(message.decode()) or message
    return seen


@every_edition
def test_the_file_of_1_2_0_keeps_working(host):
    host.upload_release(host.server.service_url, host.server.pk)
    visitor = Visitor(host)
    visitor.stake(250).press("roll").follow("Roll to the end")
    visitor.stake(250).press("finish")
    visitor.stake(100, LOSS).press("finish", cookie="crash").walk_in()
    assert "You lost your last match" in visitor.words
    assert (visitor.gold, len(host.news), host.log) == (1400, 1, "")
    assert Server.objects.get().file_version == 3
    assert visitor.html.count("<script>") == 1


@every_edition
def test_movements_reach_the_servers_log(visitor, host):
    visitor.stake(250).press("finish")
    number = Match.objects.get().pk
    assert host.read("debuglog.txt").splitlines() == [
        f"Würfelkrieg: staked 250 gold, match {number} [-250 Gold]",
        f"Würfelkrieg: was paid 500 gold for a win, match {number} [+500 Gold]",
    ]


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_mail_reaches_systemmail_without_what_would_break_its_sql(visitor, host, monkeypatch):
    written = [mail.Mail(2, "Grüße", "`@O''Neill \\ <b>")]
    monkeypatch.setattr(mail, "collect", lambda purse: written)
    visitor.walk_in()
    assert host.read("mail.txt") == "2|Grüße|`@O’’Neill  b\n"


def test_a_call_names_its_user_agent(calls, visitor):
    assert "\r\nUser-Agent: Wuerfelkrieg/4 (LoGD)\r\n" in calls[0]
    assert Server.objects.get().file_version == 4


@every_edition
def test_the_file_tells_how_old_the_game_day_is(calls, visitor):
    told = int(re.search(r"dayseconds=(\d+)", calls[0])[1])
    six_hours = 6 * 3600
    assert (time.time() - told) % six_hours < 30


def test_the_file_tells_the_level(host):
    Placement.objects.update(gold_a_level=50)
    assert "Only from level 5." in Visitor(host, level=2).words


@pytest.mark.parametrize(
    ("edition", "columns", "is_ranked"),
    [
        ("0.9.7", {"superuser": 3}, True),
        ("ds", {"nohof": 1}, False),
        ("ds", {"superuser": 2}, False),
        ("ds", {"superuser": 5}, True),
        ("nb", {"superuser": 1}, False),
        ("1.x", {"superuser": 4}, True),
    ],
)
def test_the_file_knows_whom_each_edition_ranks(host, columns, is_ranked):
    Visitor(host, **columns)
    assert Identity.objects.get().is_ranked is is_ranked


def at_module(host, place, table=""):
    visitor = Visitor(host, place=place, table=table)
    host.move_to_modules()
    visitor.change(allowednavs="hooks.php")
    [(_label, address)] = visitor.open("hooks.php").navs
    assert "Play Würfelkrieg" in visitor.html
    return visitor.open(address)


@pytest.mark.parametrize("edition", ["nb"])
@pytest.mark.parametrize(
    ("place", "home"),
    [("inn", "inn.php?"), ("village", "village.php?"), ("darkhorsegame", "forest.php?op=oldman&")],
)
def test_the_module_plays_where_it_is_put_and_leads_back_there(host, wire, place, home):
    visitor = at_module(host, place).stake(250).follow("Roll").follow("Roll to the end")
    assert visitor.gold == 1250
    assert "wuerfelkrieg.php" not in visitor.html
    assert dict(visitor.navs)["Back"].startswith(home)

    wire.on_reply = lambda message: b""
    assert dict(visitor.follow("Hall of fame").navs)["Back"].startswith(home)
    wire.mend()
    assert "Jörg" in visitor.follow("Try again").words


@pytest.mark.parametrize("edition", ["1.x", "nb"])
def test_the_modules_settings_speak_the_servers_language(host):
    host.server.language = "de"
    host.install(host.server, host.edition)
    visitor = Visitor(host)
    host.move_to_modules()
    shows = "page_header(''); rawoutput(implode(';', $info['settings'])); page_footer();"
    reads = "require 'common.php'; require 'lib/modules.php'; $info = wuerfelkrieg_getmoduleinfo();"
    host.write("settings.php", f"<?php {reads} {shows}")
    visitor.change(allowednavs="settings.php")
    words = visitor.open("settings.php").words
    assert "Wo der Tisch steht,enum,inn,Kneipe,darkhorsegame," in words
    assert "(leer für den ersten),string,50|" in words


@pytest.mark.parametrize("edition", ["1.x"])
def test_the_module_can_name_its_table(host):
    linking.set_table(host.server, "castle.php", "nobles")
    table("nobles", stakes="777")
    assert "777 gold" in at_module(host, "inn", table="nobles").words
