import os

import pytest
from django.conf import settings

from gamblers import Gambler
from wuerfelkrieg.models import Table


@pytest.fixture(scope="session")
def django_db_modify_db_settings(tmp_path_factory):
    """A database of its own on the suite's server, or a file in which threads can meet."""
    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        name = str(tmp_path_factory.mktemp("host") / "db.sqlite3")
    else:
        name = f"test_{database['NAME']}_host{os.getpid()}"
    database["TEST"]["NAME"] = name


@pytest.fixture
def gambler(db):
    # A test that commits ends by emptying every table.
    if not Table.objects.exists():
        Table.objects.create(slug="house", name="Der große Tisch")
    return Gambler("ada@example.org")
