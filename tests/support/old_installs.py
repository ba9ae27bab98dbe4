"""An install with the data that a release wrote, on whichever database the suite uses."""

import gzip
import json
from contextlib import closing, contextmanager
from email.message import Message
from io import BytesIO
from urllib.request import Request
from urllib.response import addinfourl

from django.db import connection

from tests.support.gamblers import Gambler
from tests.support.installs import QUICK_SETTINGS, Install, url_of_test_database

# `sent` lives on as the gold in transit. The other two served to guess at a rebirth.
DROPPED_COLUMNS = {"bridge_identity": ["sent", "best_hit", "has_rebirth_gear"]}


class OldInstall(Install):
    """`outside` is what browsers, LoGD and downloads held when the data was written."""

    def __init__(self, folder, data, **options):
        self.dump = gzip.decompress((data / f"{connection.vendor}.gz").read_bytes())
        self.outside = json.loads((data / f"{connection.vendor}.json").read_text())
        if "program" not in options:
            options["DJANGO_SETTINGS_MODULE"] = QUICK_SETTINGS
        super().__init__(folder, CASINO_SECRET_KEY=self.outside["secret_key"], **options)

    def migrate(self):
        """`before` and `after` hold each table's rows, around it."""
        self.before = rows_in(self.database)
        result = self.manage("migrate")
        assert result.returncode == 0, result.stderr
        self.after = rows_in(self.database)

    def keep_duels_from_expiring(self):
        with connected_to(self.database) as database, database.cursor() as cursor:
            cursor.execute(
                "UPDATE wuerfelkrieg_duel SET moved_at = CURRENT_TIMESTAMP"
                " WHERE state IN ('unconfirmed', 'offered', 'taken')"
            )

    def serve_and_download(self):
        """Before any test has played."""
        self.serve("--workers=1")
        self.downloads = {
            name: self.still_logged_in(name).get(address).text
            for name, (address, _text) in self.outside["downloads"].items()
        }

    def still_logged_in(self, name, folder=""):
        visitor = Gambler(self.servers[-1].url + folder)
        reply = Message()
        reply["Set-Cookie"] = f"sessionid={self.outside['sessions'][name]}"
        visitor.cookies.extract_cookies(addinfourl(BytesIO(), reply, ""), Request(visitor.url))
        return visitor


def connected_to(name):
    other = connection.copy()
    other.settings_dict["NAME"] = name
    return closing(other)


def rows_in(name):
    with connected_to(name) as database, database.cursor() as cursor:
        tables = {}
        for table in database.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            tables[table] = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
    return tables


def assert_all_rows_kept(before, after):
    for table, stored in before.items():
        dropped = DROPPED_COLUMNS.get(table, ())
        rows = [{name: row[name] for name in row if name not in dropped} for row in stored]
        lost = [row for row in rows if not any(row.items() <= new.items() for new in after[table])]
        assert lost == [], (table, lost)
        if not table.startswith(("auth_", "django_")):
            assert len(after[table]) == len(rows), table


@contextmanager
def loaded(folder, data, **options):
    """The install. `database` is the name of its database."""
    if connection.vendor == "sqlite":
        name = folder / "old.sqlite3"
        with OldInstall(folder, data, DATABASE_URL=f"sqlite:///{name}", **options) as install:
            name.write_bytes(install.dump)
            install.database = name
            yield install
        return
    name, url = f"{connection.settings_dict['NAME']}_old", f"{url_of_test_database()}_old"
    with closing(connection.copy()) as server, server.cursor() as cursor:
        cursor.execute(f"DROP DATABASE IF EXISTS {name}")
        cursor.execute(f"CREATE DATABASE {name}")
    with OldInstall(folder, data, DATABASE_URL=url, **options) as install:
        with connected_to(name) as database, database.cursor() as cursor:
            cursor.execute(install.dump.decode())
            while cursor.nextset():
                pass
        install.database = name
        yield install
    with closing(connection.copy()) as server, server.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name}{' (FORCE)' * (connection.vendor == 'postgresql')}")
