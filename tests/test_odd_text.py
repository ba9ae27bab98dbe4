"""No text that a visitor can send is a server error. TEST_THOROUGHNESS=20 tries far more."""

import copy
import os
import random
import re
from urllib.parse import parse_qsl, urlencode

import pytest
from django.db import transaction
from django.test import Client

from marias import sheets
from marias.terms import Terms
from tests.support import bridge_client
from tests.support.crawling import Form, crawl, forms_in
from tests.support.game import challenge, play_duel, play_match, start_match
from tests.support.linked import Guest, link_server, post
from tests.support.players import make_player

pytestmark = pytest.mark.slow

THOROUGHNESS = int(os.environ.get("TEST_THOROUGHNESS", "1"))
MOST_TRIES_A_FORM = 12
ODD = [
    *("", " ", "\0", "a\0b", "\r\n", "\t", "\x1b", "\x85", "\u2028", "\u202e", "\u3164", "\ufeff"),
    *("\ufb2c", "ß", "İ", "ŉ", "\ufdfa", "🎲", "\U0010ffff", "e\u0301\u0316", "℀", "\udcff"),
    *("0", "-1", "1.5", "1,5", "1e999", "NaN", "²", "٣", "½", "1_0", "9" * 5000, str(2**31)),
    *(str(2**63), str(-(2**63) - 1), "0001-01-01", "9999-12-31", "2026-02-30", "24:00", "1/0"),
    *("%", "%s", "%(a)s", "{", "{0}", "{{ a }}", "'", '"', "\\", "`", "`@", "<b>", "&", "#", "?"),
    *("/", "//", "..", "//[", "http://[", "http://a:b", "http://℀/", "a.php?", "[]", "{}", "null"),
]


def odd_text(chance):
    piece = chance.choice(ODD)
    repeated = (piece * chance.choice([20, 50, 100, 200, 255]))[:6000]
    return chance.choice([piece, piece, repeated, f"Wort{piece}", piece + chance.choice(ODD)])


def spoiled(form, chance):
    """Mostly one odd value among good ones, so that it gets past the form's other checks."""
    names = [name for name in (*form.query, *form.fields) if name != "csrfmiddlewaretoken"]
    for _ in range(THOROUGHNESS * min(MOST_TRIES_A_FORM, 2 * len(names))):
        query, fields = form.query, chance.choice(form.buttons or [{}]).copy()
        for name, values in form.fields.items():
            fields[name] = chance.choice(values) if chance.random() < 0.3 else values[0]
        pool = [*names, *(name for button in form.buttons for name in button)]
        for name in chance.sample(pool, min(len(pool), chance.choice([1, 1, 1, 3]))):
            (query if name in query else fields)[name] = odd_text(chance)
        yield query, fields


def encoded(fields):
    return urlencode(fields, errors="surrogateescape")


def failure_of(send, *what):
    """Each try meets the same database."""
    with transaction.atomic():
        try:
            status = send(*what).status_code
            assert status < 500, status
        except Exception as error:
            return re.sub(r"(.{1,12}?)\1{9,}", r"\1…", f"{error!r:.200} for {what!r}")
        finally:
            transaction.set_rollback(True)
    return None


def assert_no_failure(outcomes):
    if failures := list(filter(None, outcomes)):
        pytest.fail("\n".join(failures), pytrace=False)


def send_odd_text(client, forms):
    cookies = client.cookies

    def send(method, path, query, fields):
        client.cookies = copy.deepcopy(cookies)
        if method == "get":
            return client.get(f"{path}?{encoded(query | fields)}")
        body = encoded(fields)
        return client.post(f"{path}?{encoded(query)}", body, bridge_client.CONTENT_TYPE)

    tries = [
        (form.method, form.path, *sent)
        for form in forms
        for sent in spoiled(form, random.Random(f"{form.method} {list(form.fields)}"))
    ]
    assert_no_failure(failure_of(send, *sent) for sent in tries)


def logged_in(player):
    client = Client()
    client.force_login(player, "casino.accounts.backends.PlayerBackend")
    return client


@pytest.fixture
def regular(player):
    play_match(player, 100, "PPP")
    rival = make_player("Rivalin")
    play_duel(player, rival, "PPP")
    challenge(player, 10)
    challenge(rival, 10, rival=player)
    sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms())
    return player


def test_a_visitors_forms_take_any_text(client, db):
    forms = crawl(client, "/", "/wuerfelkrieg.php", "/marias/", "/admin/")
    assert {"/login.php", "/create.php", "/admin/login/"} <= {form.path for form in forms}
    send_odd_text(client, forms)


@pytest.mark.parametrize("is_in_a_match", [False, True])
def test_a_players_forms_take_any_text(regular, is_in_a_match):
    client, starts = logged_in(regular), ["/", "/wuerfelkrieg.php", "/marias/"]
    if is_in_a_match:
        start_match(regular)
    forms = crawl(client, *starts)
    if is_in_a_match:
        forms = [form for form in forms if form.path == "/wuerfelkrieg.php"]
    else:
        assert sum("/marias/" in form.path for form in forms) >= 5
    expected = {"roll"} if is_in_a_match else {"stake", "challenge", "take", "withdraw", "decline"}
    assert expected <= {form.query.get("op") for form in forms}
    send_odd_text(client, forms)


def test_the_admins_forms_take_any_text(admin_client, regular):
    Guest(link_server()).play()
    make_player("Bertil")
    forms = [form for form in crawl(admin_client, "/admin/") if form.path.startswith("/admin/")]
    assert sum(form.method == "post" for form in forms) >= 15
    send_odd_text(admin_client, forms)


@pytest.mark.parametrize(("charset", "is_in_a_match"), [("UTF-8", False), ("ISO-8859-1", True)])
def test_the_bridge_takes_any_text(db, charset, is_in_a_match):
    chance, guest = random.Random(charset), Guest(link_server())
    replies = [guest.play(), guest.click()]
    navs = [Form("get", url) for reply in replies for _label, url in reply["navs"] if url]
    forms = [form for reply in replies for form in forms_in(reply["html"], "")] + navs
    forms += forms_in(guest.stake()["html"], "") if is_in_a_match else []
    signed = dict(parse_qsl(guest.account.request()[0].decode()), charset=charset)

    def send(changes):
        body = encoded(signed | changes).encode()
        return post(body, bridge_client.signature_of(guest.account.key, b"request", body))

    tries = [{"login": "\ufb2c" * 50, "cursor": ""}]
    for form in forms:
        tries += [{"query": encoded(q), "form": encoded(f)} for q, f in spoiled(form, chance)]
    for name in list(signed) * 6 * THOROUGHNESS:
        tries.append(chance.choice([{}, {"cursor": ""}]) | {name: odd_text(chance)})
    assert send({}).status_code == 200
    assert_no_failure(failure_of(send, changes) for changes in tries)
