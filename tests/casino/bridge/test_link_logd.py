import re
from contextlib import nullcontext

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from casino.bridge import upload
from casino.bridge.models import Server
from tests.support.installs import ROOT
from wuerfelkrieg.models import Table

URL = "http://127.0.0.1:8000"


@pytest.fixture
def link_logd(db, tmp_path, capsys):
    def run(name="Eulenfels", *options, url=URL):
        call_command("link_logd", name, "--url", url, "--out", str(tmp_path / "up"), *options)
        return capsys.readouterr().out

    return run


def tables():
    return list(Table.objects.exclude(placement__server=None).values_list("slug", "return_to"))


def test_it_registers_the_server_writes_the_page_and_prints_the_steps(link_logd, tmp_path):
    steps = link_logd("Eulenfels", "--return-to", "inn.php", url=f"{URL}/casino/")
    key = Server.objects.get().key
    assert re.findall(r"define\(.*\);", steps) == [
        f"define('WUERFELKRIEG_KEY', '{key}');",
        "define('WUERFELKRIEG_ADMINS', '');",
        "define('WUERFELKRIEG_GOLD_A_DAY', 10000);",
        "define('WUERFELKRIEG_WAYS_BACK', 'inn.php, village.php');",
    ]
    assert 'addnav("W?Würfelkrieg spielen","wuerfelkrieg.php");' in steps
    assert tables() == [("eulenfels", "inn.php")]

    page = (tmp_path / "up" / "wuerfelkrieg.php").read_text("ascii")
    assert f"'{URL}/casino/bridge/wuerfelkrieg'" in page
    assert "Morpheus aka Apollon" in page
    assert key not in page


def test_a_second_run_changes_what_it_is_given_and_keeps_the_key(link_logd):
    link_logd("Eulenfels", "--return-to", "inn.php", "--language", "en")
    key = Server.objects.get().key
    link_logd(" eulenfels ", url="https://dice.example")
    server = Server.objects.get()
    assert (server.key, server.service_url, server.language) == (key, "https://dice.example", "en")
    assert tables() == [("eulenfels", "inn.php")]


def test_a_further_table_gets_a_nav_of_its_own(link_logd):
    link_logd()
    steps = link_logd("Eulenfels", "--table", "keller", "--return-to", "cellar.php")
    assert tables() == [("eulenfels", "village.php"), ("keller", "cellar.php")]
    assert '"wuerfelkrieg.php");' in steps
    assert '"wuerfelkrieg.php?table=keller");' in steps


@pytest.mark.parametrize(("name", "slug"), [("Casino", "casino-2"), ("龍", "logd")])
def test_any_name_gets_a_table(link_logd, name, slug):
    link_logd(name)
    assert tables() == [(slug, "village.php")]


@pytest.mark.parametrize(
    ("arguments", "url", "named"),
    [
        ([""], URL, "NAME"),
        (["E" * 41], URL, "NAME"),
        (["E"], "127.0.0.1:8000", "--url: Enter the address"),
        (["E"], "http://127.0.0.1:99999", "--url"),
        (["E"], "http://a/';exit;'", "--url"),
        (["E", "--return-to", "javascript:x"], URL, "--return-to"),
        (["E", "--return-to", "inn"], URL, "--return-to: Name a page such as inn.php"),
        (["E"], "http://dice.example.org", "--url: Use https"),
        (["E", "--table", "casino"], URL, "--table"),
        (["E", "--table", "Der Keller"], URL, "--table"),
    ],
)
def test_bad_input_is_named_and_nothing_is_kept(link_logd, tmp_path, arguments, url, named):
    with pytest.raises(CommandError, match=named):
        link_logd(*arguments, url=url)
    assert not Server.objects.exists()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("url", "is_warned"), [(URL, False), ("https://dice.example:81", True)])
def test_an_address_that_the_service_would_refuse_gets_a_warning(
    db, tmp_path, capsys, url, is_warned
):
    call_command("link_logd", "Eulenfels", "--url", url, "--out", str(tmp_path))
    assert ("CASINO_PUBLIC_URL" in capsys.readouterr().err) == is_warned


def test_a_folder_that_cannot_be_written_registers_nothing(link_logd, tmp_path):
    (tmp_path / "up").write_text("a file")
    with pytest.raises(CommandError, match="Cannot write"):
        link_logd()
    assert not Server.objects.exists()


def test_the_original_page_is_not_overwritten(link_logd, tmp_path):
    original = tmp_path / "up" / "wuerfelkrieg.php"
    original.parent.mkdir()
    original.write_text("<?php // 2007")
    with pytest.raises(CommandError, match="Move it away"):
        link_logd()
    assert original.read_text() == "<?php // 2007"


def test_the_page_uses_nothing_that_php_5_2_lacks(server):
    texts = r"""<<<(\w+).*?\1;|//[^\n]*|/\*.*?\*/|'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|\$\w+\["""
    code = re.sub(texts, "x", upload.source(server).decode(), flags=re.DOTALL)
    assert "function wuerfelkrieg_script(" in code
    newer_syntax = r"\?\?|\?:|[=(,>]\s*\[|\)\[|function\s*\(|\bfn\b|__DIR__|\bfinally\b|::"
    newer_or_optional = r"hash_equals|random_bytes|json_encode|curl_|mb_\w+\(|hex2bin"
    assert re.findall(f"{newer_syntax}|{newer_or_optional}", code) == []


@pytest.mark.parametrize(
    ("language", "step", "term"),
    [
        ("en", "1. Add these lines", "payout in percent: 200"),
        ("de", "1. Füge diese Zeilen", "Auszahlung in Prozent: 200"),
    ],
)
def test_the_steps_and_the_terms_are_in_the_servers_language(link_logd, language, step, term):
    steps = link_logd("Eulenfels", "--language", language)
    assert all(part in steps for part in (step, term, ": 10, 50, 100, 250, 500, 1000", ": 250"))


def test_only_the_settings_differ_from_the_file_in_the_repository(server):
    def rest(page):
        return re.sub("Settings begin.*Settings end", "", page, flags=re.DOTALL)

    ours = (ROOT / "casino" / "bridge" / "wuerfelkrieg.php").read_text()
    assert rest(upload.source(server).decode()) == rest(ours)


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        *((f"http://{host}:8000", True) for host in ("[::1]", "10.1.2.3", "localhost", "dice")),
        *((f"http://{host}/a", False) for host in ("8.8.8.8", "[2001:4860::1]", "134744072")),
        ("HTTP://Dice.Example.org", False),
        ("http://dice.internal", True),
        ("https://dice.example.org", True),
    ],
)
def test_plain_http_is_only_for_loopback_and_private_networks(db, url, is_allowed):
    server = Server(name="Eulenfels", service_url=url)
    with nullcontext() if is_allowed else pytest.raises(ValidationError, match="https"):
        server.clean()
    server.is_active = False
    server.clean()
