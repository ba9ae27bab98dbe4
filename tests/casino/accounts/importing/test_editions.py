import hashlib

import pytest

from casino.accounts.models import Player
from tests.casino.logd.dumps.support import SAMPLES

from .support import MD5, dump_of, logs_in, purses, row

BCRYPT = "$2y$10$" + "." * 53
ONCE = hashlib.md5(b"dragon").hexdigest()
TWICE = hashlib.md5(ONCE.encode()).hexdigest()


@pytest.mark.parametrize(
    ("edition", "fitting", "misfit", "form"),
    [
        ("0.9.7", MD5, BCRYPT, "a bcrypt hash"),
        ("1.x", MD5, BCRYPT, "a bcrypt hash"),
        ("ds", BCRYPT, MD5, "an MD5 hash"),
        ("nb", BCRYPT, "offenes Geheimnis", "of an unknown form, 17 characters long"),
        ("nb", MD5, BCRYPT[:32], "of an unknown form, 32 characters long"),
    ],
)
def test_one_hash_that_cannot_be_of_the_edition_stops_the_import(
    edition, fitting, misfit, form, refusal
):
    dump = dump_of(row("Alrik", password=fitting), row("Mira", 2, password=misfit))

    message = refusal(dump, edition=edition)

    assert f"line 3: the password of 'Mira' is {form}, which edition {edition} cannot" in message
    assert "1 of 2 passwords" in message
    assert misfit not in message


def test_the_editions_that_would_fit_are_offered(refusal):
    assert "fit --edition ds or nb." in refusal((SAMPLES / "ds.sql").read_text("utf-8"))


@pytest.mark.parametrize(
    ("edition", "telltale", "advice"),
    [("0.9.7", TWICE, "1.x or nb"), ("1.x", ONCE, "0.9.7"), ("nb", ONCE.upper(), "0.9.7")],
)
def test_a_common_password_gives_away_the_wrong_md5_edition(edition, telltale, advice, refusal):
    message = refusal(dump_of(row("Alrik"), row("Mira", 2, password=telltale)), edition=edition)

    assert "line 3: the password here is hashed" in message
    assert f"try --edition {advice}," in message


def test_a_stray_hash_does_not_outweigh_evidence_for_the_edition(run):
    run(dump_of(row("Alrik", password=TWICE), row("Mira", 2, password=ONCE)), edition="1.x")

    assert len(purses()) == 2


def test_an_account_without_a_password_comes_over_but_cannot_log_in(run, client):
    summary = run(dump_of(row("Wache", password="")))

    assert summary[0] == "line 2: 'Wache' (acctid 1) has no password; an admin can set one"
    assert not Player.objects.get().has_usable_password()
    assert not logs_in(client, "Wache", "")
