from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from casino.places.models import Place
from tests.support.browser import browser, open_page, page  # noqa: F401
from tests.support.foreign_host import move_to_foreign_host  # noqa: F401
from tests.support.installs import (  # noqa: F401
    install,
    install_on_test_database,
    live,
    migrated_database,
)
from tests.support.other_browsers import other_browser, tab  # noqa: F401
from tests.support.players import make_player

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

FRESH_INSTALL = [
    "casino.places.migrations.0002_fresh_install",
    "casino.dicehall.migrations.0002_place_the_tables",
    "marias.migrations.0002_fresh_install",
]
# A test with one of these starts a browser, PHP or a server.
SLOW_FIXTURES = {"browser", "install", "install_on_test_database", "live_server", "php_host"}
# A test with one of these is about markup, scripts or the PHP file. One database will do for it.
FRONT_FIXTURES = {"browser", "other_browser", "php_host"}


def uses_database(test):
    fixtures = {"db", "transactional_db", "live_server"}
    return test.get_closest_marker("django_db") or fixtures.intersection(test.fixturenames)


def may_depend_on_database(test):
    is_exempt = test.get_closest_marker("one_database") or FRONT_FIXTURES & set(test.fixturenames)
    return uses_database(test) and not is_exempt


def turn_of(test):
    """Within a turn, pytest-django's order holds: tests that commit follow those that do not."""
    if "browser" in test.fixturenames:
        return 2  # Playwright's event loop stays in the thread, and no other test should meet it
    # Some of these take a minute, and would keep one core busy after the others have finished.
    return 0 if test.get_closest_marker("slow") and not uses_database(test) else 1


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        if may_depend_on_database(item):
            item.add_marker(pytest.mark.any_database)
    yield
    items.sort(key=turn_of)


@pytest.fixture(autouse=True)
def default_language():
    """A request leaves its language active in the thread."""
    translation.activate(settings.LANGUAGE_CODE)


@pytest.fixture(autouse=True)
def fresh_install(request):
    """A test that commits ends by emptying every table, the migrations' rows included."""
    if uses_database(request.node):
        request.getfixturevalue("db")
        if not Place.objects.exists():
            for migration in FRESH_INSTALL:
                import_module(migration).furnish(apps, None)


@pytest.fixture
def english(settings):
    """For a test that reads the words on a page."""
    settings.LANGUAGE_CODE = "en"
    translation.activate("en")


@pytest.fixture
def audit():
    """Runs `manage.py audit`, and returns the mismatches that it names."""

    def run():
        output = StringIO()
        try:
            call_command("audit", stdout=output)
        except CommandError:
            return output.getvalue().splitlines()
        return []

    return run


@pytest.fixture
def player(db):
    return make_player()


@pytest.fixture
def player_client(client, player):
    client.force_login(player, "casino.accounts.backends.PlayerBackend")
    return client


@pytest.fixture
def admin_user(db):
    return make_player("Wirtin", is_admin=True)


@pytest.fixture
def admin_client(admin_user):
    client = Client()
    client.force_login(admin_user, "casino.accounts.backends.PlayerBackend")
    return client
