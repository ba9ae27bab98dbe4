import hashlib

import bcrypt
import pytest

from casino.accounts.models import Player

from .support import MD5, PASSWORD, dump_of, everything_stored, logs_in, purses, row

BCRYPT = bcrypt.hashpw(PASSWORD.encode(), bcrypt.gensalt(4)).decode()
DUMP = dump_of(row("Alrik"))


@pytest.mark.parametrize(
    ("old_hash", "wrong", "right"), [(MD5, "1.x", "0.9.7"), (BCRYPT, "ds", "nb")], ids=["md5", "nb"]
)
def test_the_right_edition_mends_the_password(old_hash, wrong, right, run, client):
    dump = dump_of(row("Alrik", password=old_hash))
    run(dump, edition=wrong)
    assert not logs_in(client, "Alrik", PASSWORD)

    summary = run(dump, edition=right)

    assert summary[-1] == f"Mended the passwords of 1 player, for edition {right}."
    assert logs_in(client, "Alrik", PASSWORD)
    assert purses() == {"Alrik": 50}


def test_the_colours_are_mended_too(run):
    dump = dump_of(row("Anna", name="²#ff0000;Anna", password=BCRYPT))
    run(dump, edition="nb")
    run(dump, edition="ds")

    assert Player.objects.get().name == "`$Anna"


def test_a_dry_run_mends_nothing(run):
    run(DUMP, edition="1.x")
    before = everything_stored()

    assert "Would mend the passwords of 1 player, for edition 0.9.7." in run(DUMP, "--dry-run")
    assert everything_stored() == before


def test_a_player_who_has_logged_in_keeps_their_password(run, client):
    run(DUMP)
    assert logs_in(client, "Alrik", PASSWORD)
    before = everything_stored()

    run(DUMP, edition="1.x")

    assert everything_stored() == before


def test_a_namesake_from_another_server_keeps_their_password(run):
    run(DUMP, edition="1.x")
    Player.objects.update(username="Alrik I", login_key="alrik i")
    run(
        dump_of(row("Alrik", 7, password=hashlib.md5(b"ein ganz anderes Wort").hexdigest())),
        edition="1.x",
    )
    before = everything_stored()

    run(DUMP)

    assert everything_stored() == before
