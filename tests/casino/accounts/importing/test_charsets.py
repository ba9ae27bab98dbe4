import pytest

from .support import dump_of, purses, row

CZECH = dump_of(row("Dvořák", name="Rytíř Dvořák")).encode("cp1250")
RUSSIAN = dump_of(row("Пётр")).encode("koi8-r")


def guesses(summary):
    return [line for line in summary if "is a guess" in line]


def test_a_guessed_name_is_listed(run):
    assert guesses(run(CZECH, "--dry-run")) == [
        "line 2: 'Dvoøák' (acctid 1) is a guess at the charset; "
        "the display name reads 'Rytíø Dvoøák'"
    ]


@pytest.mark.parametrize(
    ("declared", "encoding", "is_guess"),
    [
        ("latin1", "cp1252", False),
        ("utf8", "utf-8", False),
        ("latin1", "utf-8", True),
        ("utf8", "cp1252", True),
    ],
)
def test_a_reading_against_the_declaration_is_a_guess(declared, encoding, is_guess, run):
    summary = run(f"SET NAMES {declared};{dump_of(row('Jörg'))}".encode(encoding))

    assert (bool(guesses(summary)), purses()) == (is_guess, {"Jörg": 50})


@pytest.mark.parametrize("preamble", [b"", b"SET NAMES latin1;", b"SET NAMES keybcs2;"])
def test_the_chosen_charset_overrules_the_dump(preamble, run):
    summary = run(preamble + CZECH, "--charset", "windows-1250")

    assert (guesses(summary), purses()) == ([], {"Dvořák": 50})


def test_the_chosen_charset_mends_nothing(run):
    run(dump_of(row("JÃ¶rg")), "--charset", "utf8mb4")

    assert purses() == {"JÃ¶rg": 50}


@pytest.mark.parametrize(
    ("sql", "charset", "cause"),
    [
        (CZECH, "utf8", "which is not utf-8; check --charset"),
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
    assert (guesses(run(sql)), purses()) == ([], {"Пётр": 50})


def test_a_declared_charset_that_cannot_be_honoured_is_refused(refusal):
    assert "declared as 'keybcs2', a charset that" in refusal(b"SET NAMES keybcs2;" + CZECH)


@pytest.mark.parametrize(
    ("first", "second"), [("", "cp1250"), ("cp1250", ""), ("cp1250", "cp1251")]
)
def test_another_charset_does_not_bring_the_gold_again(first, second, run):
    run(CZECH, "--charset", first)
    run(CZECH, "--charset", second)

    assert list(purses().values()) == [50]
