"""The uploaded file against a service that has the key, and misbehaves."""

import json
import re
from html.parser import HTMLParser
from itertools import cycle
from pathlib import Path
from random import Random
from urllib.parse import quote

import pytest
from django.contrib.staticfiles import finders

from tests.support.bridge_client import signature_of
from tests.support.game import table
from tests.support.linked import LOSS
from tests.support.logd import Visitor

LIMIT = 300
ZEROS = cycle(range(1, 17))
BAD_HTML = [
    "<script>alert(1)</script>",
    '<img src="x">',
    '<p onclick="alert(1)">x</p>',
    "<p class='x' onclick='alert(1)'>x</p>",
    '<p style="color:red">x</p>',
    '<p class="x"onclick="alert(1)">x</p>',
    '<P CLASS="x">x</P>',
    '<svg onload="alert(1)"></svg>',
    '<a href="javascript:alert(1)">x</a>',
    '<a href="newday.php">x</a>',
    '<a href="wuerfelkrieg.php/../newday.php">x</a>',
    '<a href="wuerfelkrieg.php?op=b&#x26;c">x</a>',
    '<form method="post" action="https://example.org/"></form>',
    '<form method="post"><button formaction="inn.php">x</button></form>',
    '<form action="wuerfelkrieg.php"></form>',
    '<form method="get" method="post"></form>',
    '<form class=" method="post"></form>',
    '<button name="module">x</button>',
    '<input name="nav">',
    '<input name="op[x]">',
    '<input name="_SERVER[REQUEST_URI]">',
    '<input type="password">',
    '<input type="image">',
    '<input autocomplete="current-password">',
    '<div class="jqui_tabs"></div>',
    '<div class="wk-news jqui_tabs"></div>',
    '<div class="wk-a&#32;jqui_tabs"></div>',
    '<a rel="opener">x</a>',
    f"<p>{'x' * 48_000}</p>",
    '<p id="stats">x</p>',
    "<textarea>",
    "</td></tr></table>",
    "<p><b>x</p></b>",
    "<!-- x -->",
    '<p class="<">x</p>',
    "<p",
    "<p>{script}</p>",
    "<p>`n</p>",
    "<p>ä</p>",
    "<p>x</p><style>p{color:red}</style>",
]
BAD_CSS = [
    "p{background:url(x)}",
    "p{background:URL(x)}",
    "p{background:u\\72l(x)}",
    'p{background:image-set("x" 1x)}',
    "p{width:expression(alert(1))}",
    "p{width:expression (alert(1))}x{a:\\}",
    '@import "x";',
    "@font-face{src:local(x)}",
    "</style><script>alert(1)</script><style>",
]
BAD_ADDRESSES = [
    "newday.php",
    "inn.php?op=room",
    "javascript:alert(1)",
    "wuerfelkrieg.php?op=';alert(1);'",
    "wuerfelkrieg.php\n",
    "wuerfelkrieg.phpx",
    "wuerfelkrieg.php?nav=x",
    "runmodule.php?module=other",
    f"wuerfelkrieg.php?q={'x' * 255}",
    "casino.php",  # it is listed, but not there
    "",
    ["inn.php"],
]
BAD_TEXT = quote("`@<script>'\"\\{script}%s\n[+1 Gold]`", safe="")


@pytest.fixture
def service(host, wire):
    """Takes a function that changes each reply, which is then signed anew."""
    host.define(GOLD_A_DAY=LIMIT, WAYS_BACK="'inn.php, casino.php'")
    signatures = []

    def note(request):
        signatures.append(re.search(rb"Bridge-Signature: (\w+)", request)[1])
        return request

    def misbehave(change):
        def spoil(message):
            reply = json.loads(message.partition(b"\r\n\r\n")[2])
            body = json.dumps(reply | change(reply)).encode()
            signature = signature_of(host.server.key, b"reply", signatures[-1], body)
            return f"HTTP/1.0 200 OK\r\nBridge-Signature: {signature}\r\n\r\n".encode() + body

        wire.on_request, wire.on_reply = note, spoil

    return misbehave


def paying(gold, **changes):
    """Leading zeros make a new cursor that the real service still reads."""

    def change(reply):
        start, _dot, number = reply["cursor"].rpartition(".")
        return {"gold": gold, "cursor": f"{start}.{'0' * next(ZEROS)}{number}"} | changes

    return change


def is_refused(visitor, service, change):
    before = visitor.gold, visitor.row["donationconfig"]
    service(change)
    visitor.walk_in()
    is_unchanged = (visitor.gold, visitor.row["donationconfig"]) == before
    return is_unchanged and "Your gold is safe" in visitor.words


def test_a_reply_that_is_not_of_our_form_is_refused_whole(service, visitor, host):
    bad = [
        *({"html": html} for html in BAD_HTML),
        *({"html": f"<style>{css}</style>"} for css in BAD_CSS),
        *({"navs": [["Go", address]]} for address in BAD_ADDRESSES),
        *({"links": [address]} for address in BAD_ADDRESSES),
        {"navs": []},
        {"navs": [["Go", "inn.php"]] * 31},
        {"navs": ["inn.php"]},
        {"cursor": "x';--"},
        {"gold": "5"},
        {"gold": 5.5},
        {"log": "line"},
        {"mails": [["1 OR 1", "a", "b"]]},
    ]
    assert [
        one
        for one in bad
        if not is_refused(visitor, service, lambda reply, one=one: paying(5)(reply) | one)
    ] == []
    assert host.read("debuglog.txt") == ""
    assert not is_refused(
        visitor, service, paying(5, html='<form method="post"><input name="wk_new"></form>')
    )
    assert visitor.gold == 1005


@pytest.mark.parametrize("edition", ["nb"])
def test_a_module_leads_into_no_other_module(service, host):
    visitor = Visitor(host, place="inn", table="")
    host.move_to_modules()
    own = "runmodule.php?module=wuerfelkrieg"
    for address, is_shown in [
        (f"{own}&op=x", True),
        (f"{own}&module=other", False),
        (f"{own}&%6dodule=other", False),
        (f"{own}x", False),
    ]:
        service(lambda reply, address=address: {"navs": [["Go", address]]})
        visitor.change(allowednavs=own)
        assert ("Go" in dict(visitor.open(own).navs)) is is_shown


def test_with_nothing_but_the_key_the_limits_hold(service, host):
    host.install(host.server, host.edition)
    visitor = Visitor(host, gold=50_000)
    for address in "user.php?op=del", "newday.php", "castle.php", "https://example.org/":
        assert is_refused(visitor, service, paying(5, navs=[["Go", address]]))
    for gold in 2_000_000_000, 10_001, -10_001:
        assert is_refused(visitor, service, paying(gold))
    navs = [["Inn", "inn.php"], ["Village", "village.php"]]
    assert not is_refused(visitor, service, paying(10_000, navs=navs))
    assert host.read("debuglog.txt") == "Würfelkrieg [+10000 Gold]\n"


def test_gold_that_does_not_fit_the_purse_is_refused(service, visitor):
    for purse, gold in (10, -11), (2**31 - 10, 10):
        visitor.change(gold=purse)
        assert is_refused(visitor, service, paying(gold))


@pytest.mark.parametrize("edition", ["0.9.7", "ds"])
def test_an_account_gains_or_loses_no_more_than_the_limit_a_day(service, visitor):
    for gold, is_too_much in (301, True), (200, False), (101, True), (-500, False), (-1, True):
        assert is_refused(visitor, service, paying(gold)) is is_too_much
    assert visitor.gold == 700
    stored = re.sub(r"20\d\d-", "1999-", visitor.row["donationconfig"])
    visitor.change(donationconfig=stored)
    assert not is_refused(visitor, service, paying(-299))


def test_gold_without_a_new_cursor_is_refused(service, visitor):
    assert is_refused(visitor, service, lambda reply: {"gold": 5})


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_texts_are_made_harmless_and_their_number_is_bounded(service, visitor, host):
    texts = {"title": BAD_TEXT, "news": [BAD_TEXT] * 9, "log": [BAD_TEXT] * 99}
    texts |= {"navs": [[BAD_TEXT, "inn.php"]], "mails": [[2, BAD_TEXT, BAD_TEXT]] * 9}
    service(paying(7, **texts))
    visitor.walk_in()
    bare, coloured = "@scriptscripts+1 Gold", "`@scriptscripts+1 Gold"
    assert (f"<title>{bare}</title>" in visitor.html, visitor.navs[0][0]) == (True, bare)
    assert host.news == [coloured]
    assert host.read("debuglog.txt").splitlines() == [bare] * 25 + ["Würfelkrieg [+7 Gold]"]
    assert host.read("mail.txt").splitlines() == [f"2|{coloured}|{coloured}"] * 5


@pytest.mark.parametrize("edition", ["ds"])
def test_a_log_line_cannot_imitate_the_sum_and_no_text_holds_an_emoji(service, visitor, host):
    lines = ["&#91;+9 Gold&#93;", "&`#91;&lsqb;", "［+9］ ⟦", "„Grüße“ & 🎲 Šárka"]
    service(lambda reply: {"log": list(map(quote, lines)), "news": [quote("🎲 €")]})
    visitor.walk_in()
    logged = ["#91;+9 Gold#93;", "#91;lsqb;", "?+9? ?", "„Grüße“ & ? Šárka"]
    assert (host.read("debuglog.txt").splitlines(), host.news) == (logged, ["? €"])


def test_mail_holds_no_url(service, visitor, host):
    body = "https://a.example/x www.`0b&#46;example `&1.000 gold. Bye."
    service(lambda reply: {"mails": [[2, "c.example", quote(body)]]})
    visitor.walk_in()
    sent = "2|c. example|https:  a. example x www. `0b#46;example `&1.000 gold. Bye.\n"
    assert host.read("mail.txt") == sent


def test_the_longest_address_still_lets_logd_save_the_account(service, visitor):
    service(lambda reply: {"navs": [["Go", f"wuerfelkrieg.php?q={'x' * 200}"]]})
    visitor.walk_in()
    service(paying(5))
    assert visitor.follow("Go").gold == 1005


def test_the_apology_does_not_take_the_way_back_on_trust(service, visitor, wire):
    service(lambda reply: {"back": "newday.php"})
    visitor.walk_in()
    wire.on_reply = lambda message: b""
    assert visitor.follow("Hall of fame").way_back == "inn.php"


class Seen(HTMLParser):
    """What a page would do in a browser, read without the file's own grammar."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes


def test_no_mangled_reply_runs_a_script_leads_astray_or_moves_gold_unlogged(service, visitor, host):
    chance = Random(2007)
    pieces = [*BAD_HTML, *BAD_CSS, *"<>\"' /=", "<b>x</b>", " onclick=x", ' href="newday.php"']
    safe_tags = {"title", "nav", "main", "script", "style", *Seen(visitor.html).tags, "b"}

    def mangle(reply):
        html = reply["html"]
        for _ in range(chance.randrange(3)):
            at = chance.choice([found.end() for found in re.finditer('[<>" {]', html)])
            html = html[:at] + chance.choice(pieces) + html[at + chance.randrange(2) :]
        return paying(chance.randint(-LIMIT, LIMIT), html=html)(reply)

    shown = 0
    for _ in range(150):
        shown += not is_refused(visitor, service, mangle)
        seen = Seen(visitor.html)
        assert seen.tags.count("script") == 1
        assert set(seen.tags) <= safe_tags
        for name, value in seen.attributes:
            assert not name.startswith(("on", "src", "style"))
            if name in ("href", "action", "formaction"):
                assert value.partition("?")[0] in ("wuerfelkrieg.php", "inn.php")
        styles = "".join(re.findall("<style>(.*?)</style>", visitor.html)).lower()
        assert not re.search(r"url\(|image-set|@import|\\", styles)
        logged = re.findall(r"\[([+-]\d+) Gold\]", host.read("debuglog.txt"))
        assert sum(map(int, logged)) == visitor.gold - 1000
        assert abs(visitor.gold - 1000) <= LIMIT
    assert 20 < shown < 130


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_an_honest_service_keeps_to_the_limits(host):
    host.define(GOLD_A_DAY=150, WAYS_BACK="'castle.php'")
    table("eulenfels", return_to="newday.php")
    visitor = Visitor(host)
    assert visitor.way_back == "castle.php"
    visitor.stake(100, LOSS).press("finish").stake(100)
    assert "you may lose only 50 more" in visitor.words
    assert (visitor.gold, visitor.way_back, host.log) == (900, "castle.php", "")


@pytest.mark.parametrize(
    ("constant", "value", "is_understood"),
    [
        ("GOLD_A_DAY", "'10.000'", True),
        ("GOLD_A_DAY", "10.000", False),
        ("GOLD_A_DAY", "'viel'", False),
        ("WAYS_BACK", "' inn.php;casino.php, '", True),
        ("WAYS_BACK", "''", False),
    ],
)
def test_a_limit_that_makes_no_sense_is_named_and_not_ignored(host, constant, value, is_understood):
    host.define(ADMINS=1, **{constant: value})
    words = Visitor(host).words
    assert (f"WUERFELKRIEG_{constant}" not in words, "a win pays 2000" in words) == (
        is_understood,
    ) * 2


def test_the_file_carries_the_same_scripts_as_our_own_pages(visitor):
    [script] = re.findall("<script>(.*?)</script>", visitor.html, re.DOTALL)
    paths = map(finders.find, ["wuerfelkrieg/taps.js", "bridge/linked.js"])
    ours = "".join(Path(path).read_text("utf-8") for path in paths)
    assert script.split() == re.sub(r"(?m)(^| )// .*", "", ours).split()
