import hashlib

import pytest

from casino.accounts.models import ImportedAccount

from .support import dump_of, purses, row

CZECH = dump_of(row("Dvořák", name="Rytíř Dvořák")).encode("cp1250")
RUSSIAN = dump_of(row("Пётр")).encode("koi8-r")


@pytest.mark.parametrize("preamble", [b"", b"SET NAMES utf8;"])
def test_a_name_that_does_not_fit_stops_the_import_and_is_shown_both_ways(preamble, refusal):
    message = refusal(preamble + CZECH)

    assert "line 2: login is" in message
    assert "'Dvoøák' with --charset cp1252, and 'Dvořák' with --charset cp1250" in message


def test_a_dry_run_shows_names_that_a_false_declaration_has_garbled(run):
    summary = run(b"SET NAMES latin1;" + CZECH, "--dry-run")

    assert "If these are garbled, use --charset: 'Dvoøák'" in summary


@pytest.mark.parametrize(
    ("declared", "login", "encoding", "options"),
    [
        ("latin1", "Jörg", "cp1252", []),
        ("utf8", "Jörg", "utf-8", []),
        ("latin1", "Jörg", "utf-8", []),
        ("utf8", "JÃ¶rg", "utf-8", []),
        ("latin1", "JÃ¶rg", "utf-8", ["--charset", "utf8mb4"]),
    ],
)
def test_a_name_is_right_whether_encoded_once_or_twice(declared, login, encoding, options, run):
    run(f"SET NAMES {declared};{dump_of(row(login))}".encode(encoding), *options)

    assert purses() == {"Jörg": 50}


@pytest.mark.parametrize("preamble", [b"", b"SET NAMES latin1;", b"SET NAMES keybcs2;"])
def test_the_chosen_charset_overrules_the_dump(preamble, run):
    run(preamble + CZECH, "--charset", "windows-1250")

    assert purses() == {"Dvořák": 50}


@pytest.mark.parametrize(
    ("sql", "charset", "cause"),
    [
        (CZECH, "utf8", "which is not utf-8"),
        (CZECH, "klingon", "cannot be read as 'klingon'"),
        (CZECH, "sjis", "cannot be read as 'sjis'"),
        (CZECH, "hex", "cannot be read as 'hex'"),
        (CZECH.decode("cp1250").encode("utf-16"), "cp1250", "the file is UTF-16"),
    ],
)
def test_a_charset_that_does_not_fit_is_refused(sql, charset, cause, refusal):
    assert cause in refusal(sql, "--charset", charset)


@pytest.mark.parametrize(
    "sql",
    [
        b"/*!40101 SET NAMES koi8r */;" + RUSSIAN,
        b"SET CHARACTER SET 'KOI8R';" + RUSSIAN,
        b"SET character_set_client = koi8r;" + RUSSIAN,
        b"SET NAMES koi8r; SET character_set_client=utf8; SET character_set_client=@a;" + RUSSIAN,
        RUSSIAN.replace(b"(1,", b"(1,_koi8r"),
    ],
)
def test_a_declared_charset_is_honoured(sql, run):
    run(sql)

    assert purses() == {"Пётр": 50}


def test_a_declared_charset_that_cannot_be_honoured_is_refused(refusal):
    assert "declared as 'keybcs2', a charset that" in refusal(b"SET NAMES keybcs2;" + CZECH)


@pytest.mark.parametrize(
    ("first", "second"), [("", "cp1250"), ("cp1250", ""), ("cp1250", "cp1251")]
)
def test_another_charset_does_not_bring_the_gold_again(first, second, run):
    run(b"SET NAMES latin1;" + CZECH, "--charset", first)
    run(b"SET NAMES latin1;" + CZECH, "--charset", second)

    assert list(purses().values()) == [50]


@pytest.mark.parametrize(
    ("declared", "raw", "guessed", "charset"),
    [
        ("", "Dvořák".encode("cp1250"), "dvoøák", "cp1250"),
        ("utf8", "Jörg".encode("cp1252"), "jörg", "cp1252"),
        ("koi8r", "Пётр".encode("koi8-r"), "ð£ôò", ""),
        ("cp1250", b"a\x81", "a\ufffd", "latin1"),
        # Where the guess and ftfy differ.
        ("latin1", "Ōda".encode(), "ōda", ""),
        ("utf8", "Å\xa0imon".encode(), "šimon", ""),
        ("latin1", "竜王".encode(), "ç«œçž‹", "utf8"),
        ("utf8", "ç«œçŽ‹".encode(), "ç«œçž‹", ""),
    ],
)
def test_an_account_that_an_earlier_release_guessed_at_is_known(
    declared, raw, guessed, charset, run
):
    ImportedAccount.objects.create(fingerprint=hashlib.sha256(f"1:{guessed}".encode()).hexdigest())
    sql = f"SET NAMES '{declared}';{dump_of(row('NAME'))}".encode().replace(
        b"'NAME'", b"'%s'" % raw
    )

    assert "  1: imported before" in run(sql, "--charset", charset)
    assert purses() == {}
