import os

import pytest
from django.conf import settings
from django.db.models.signals import pre_delete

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


@pytest.fixture
def early_collection():
    """With a listener for all models, a deletion collects its rows before the game hears of it."""

    def listener(**signal):
        pass

    pre_delete.connect(listener)
    yield
    pre_delete.disconnect(listener)
