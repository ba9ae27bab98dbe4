"""An install with the data of write_data.py, on whichever database the suite uses."""

import gzip
import json
from contextlib import closing, contextmanager
from email.message import Message
from io import BytesIO
from pathlib import Path
from urllib.request import Request
from urllib.response import addinfourl

from django.db import connection

from tests.support.gamblers import Gambler
from tests.support.installs import Install, url_of_test_database

DATA = Path(__file__).with_name("data")


class OldInstall(Install):
    """`outside` is what browsers, LoGD and downloads held when the data was written."""

    def __init__(self, folder, vendor, **variables):
        self.dump = gzip.decompress((DATA / f"{vendor}.gz").read_bytes())
        self.outside = json.loads((DATA / f"{vendor}.json").read_text())
        super().__init__(folder, CASINO_SECRET_KEY=self.outside["secret_key"], **variables)

    def still_logged_in(self, name):
        visitor = Gambler(self.servers[-1].url)
        reply = Message()
        reply["Set-Cookie"] = f"sessionid={self.outside['sessions'][name]}"
        visitor.cookies.extract_cookies(addinfourl(BytesIO(), reply, ""), Request(visitor.url))
        return visitor


def connected_to(name):
    other = connection.copy()
    other.settings_dict["NAME"] = name
    return closing(other)


def rows_of(database):
    with database.cursor() as cursor:
        tables = {}
        for table in database.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            tables[table] = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
    return tables


@contextmanager
def loaded(folder):
    """The install, and the name of its database."""
    if connection.vendor == "sqlite":
        install = OldInstall(folder, "sqlite")
        install.data_dir.mkdir()
        (install.data_dir / "casino.sqlite3").write_bytes(install.dump)
        yield install, install.data_dir / "casino.sqlite3"
        return
    name = f"{connection.settings_dict['NAME']}_old"
    install = OldInstall(folder, connection.vendor, DATABASE_URL=f"{url_of_test_database()}_old")
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE IF EXISTS {name}")
        cursor.execute(f"CREATE DATABASE {name}")
    with connected_to(name) as database, database.cursor() as cursor:
        cursor.execute(install.dump.decode())
        while cursor.nextset():
            pass
    yield install, name
    with connection.cursor() as cursor:
        cursor.execute(f"DROP DATABASE {name}{' (FORCE)' * (connection.vendor == 'postgresql')}")
