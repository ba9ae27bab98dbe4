import json

import pytest
from django.db import connection

from tests.operations.test_backups import query, succeed
from tests.support.gamblers import newcomer
from tests.support.installs import url_of_test_database

on_a_server = pytest.mark.skipif(connection.vendor == "sqlite", reason="needs a database server")

FURNISH = """
from casino.places.models import Place
from tests.support.game import challenge, play_duel, take
from tests.support.players import make_player
from tests.support.linked import Guest, link_server
from wuerfelkrieg.models import Table
from django.conf import settings
settings.ALLOWED_HOSTS.append("testserver")
Guest(link_server(), login="Šárka 🎲").play()
one, other = make_player("Alrik"), make_player("Bertil")
play_duel(one, other, "PPP")
take(other, challenge(one))
challenge(one, rival=other)
Table.objects.exclude(slug__in=["casino", "eulenfels"]).delete()
Place.objects.exclude(slug="casino").delete()
"""


@pytest.fixture
def empty_database(transactional_db):
    name = f"{connection.settings_dict['NAME']}_moved"
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE IF EXISTS {name}")
        cursor.execute(f"CREATE DATABASE {name}")
    yield f"{url_of_test_database()}_moved"
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name}{' (FORCE)' * (connection.vendor == 'postgresql')}")


def everything_in(install, **variables):
    rows = json.loads(install.manage("dumpdata", "--all", **variables).stdout)
    for row in rows:
        for value in row["fields"].values():
            if isinstance(value, list):
                value.sort(key=str)
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


@on_a_server
def test_a_played_install_moves_whole_and_play_goes_on(empty_database, install, live):
    def move():
        return install.manage("move_from_sqlite", DATABASE_URL=empty_database)

    server = install.serve()
    gambler = newcomer(server.url)
    gambler.play_match()
    gambler.click()
    assert "Stop the server first" in move().stderr
    server.stop()
    succeed(install, "shell", "--command", FURNISH)

    query(live, f"UPDATE places_place SET slug = slug || '{'x' * 300}'")
    assert "refuses a row of places_place" in move().stderr
    query(live, "UPDATE places_place SET slug = 'casino'")

    result = move()
    assert "The books add up" in result.stdout.splitlines()[-1], result.stderr
    assert everything_in(install, DATABASE_URL=empty_database) == everything_in(install)
    assert "has players already" in move().stderr

    install.serve(port=server.port, DATABASE_URL=empty_database)
    assert gambler.sit_down().is_in_a_match
    gambler.play_match()
    newcomer(server.url, "Cella").play_match()


@on_a_server
def test_a_source_that_is_missing_or_of_another_version_is_named(empty_database, install):
    def refusal():
        return install.manage("move_from_sqlite", DATABASE_URL=empty_database).stderr

    assert "There is no database" in refusal()
    succeed(install, "migrate", "contenttypes")
    assert "older version" in refusal()


def test_without_a_target_the_move_asks_for_one(install):
    assert "Set DATABASE_URL" in install.manage("move_from_sqlite").stderr
