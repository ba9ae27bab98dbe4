"""The game in other people's projects. Each gets the wheel of the game alone."""

import os
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.browser import EACH_TAP_IS_MEANT, PHONE, expect, serious_axe_findings
from tests.support.installs import ROOT, Install, free_port
from tests.support.players import PASSWORD
from tests.support.programs import require_module
from wuerfelkrieg import __version__

pytestmark = pytest.mark.slow
HOSTS = Path(__file__).parent / "hosts"


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    require_module("hatchling")
    folder = tmp_path_factory.mktemp("wheel", numbered=False)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT / "wuerfelkrieg", check=True)
    with ZipFile(next(folder.glob("*.whl"))) as built:
        built.extractall(folder)
    return str(folder)


def test_the_wheel_holds_only_the_game_and_needs_only_django_and_jinja(wheel):
    [package] = distributions(path=[wheel])
    assert (package.name, package.version) == ("django-wuerfelkrieg", __version__)
    assert package.requires == ["django>=5.2", "jinja2>=3.1"]
    files = {str(file) for file in package.files if ".dist-info" not in str(file)}
    assert {file.partition("/")[0] for file in files} == {"wuerfelkrieg"}
    assert {"wuerfelkrieg/py.typed", "wuerfelkrieg/locale/cs/LC_MESSAGES/django.mo"} <= files


@pytest.mark.any_database
@pytest.mark.parametrize("host", ["tavern", "plain", "bare"])
def test_a_host_passes_the_tests_in_the_hosts_folder(host, wheel, tmp_path):
    # SQLite as `startproject` sets it up: no WAL, and no IMMEDIATE transactions.
    environment = {"DATABASE_URL": "sqlite://:memory:", **os.environ, "PYTHONPATH": wheel}
    environment.pop("PYTEST_ADDOPTS", None)
    run = [sys.executable, "-m", "pytest", f"--ds={host}.settings", f"--basetemp={tmp_path}"]
    result = subprocess.run(run, cwd=HOSTS, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def example(wheel, tmp_path):
    """Started by the manual's commands."""
    manage, port = [sys.executable, ROOT / "examples/manage.py"], free_port()
    database = f"sqlite:///{tmp_path}/db.sqlite3"
    with Install(tmp_path, manage, PYTHONPATH=wheel, DATABASE_URL=database) as install:
        for command in ("migrate", "createsuperuser --noinput --username=ada --email="):
            result = install.manage(*command.split(), DJANGO_SUPERUSER_PASSWORD=PASSWORD)
            assert result.returncode == 0, result.stderr
        yield install.start([*manage, "runserver", "--noreload", str(port)], port)


def test_a_guest_plays_the_example_on_a_phone_and_its_header_follows(example, browser):
    with browser.new_context(base_url=example.url, viewport=PHONE) as context:
        context.add_init_script(EACH_TAP_IS_MEANT)
        page, problems = context.new_page(), []
        page.on("pageerror", problems.append)
        page.on("response", lambda reply: reply.status < 400 or problems.append(reply.url))
        header = page.locator("header [data-gold]")

        page.goto("/")
        page.fill("[name=username]", "ada")
        page.fill("[name=password]", PASSWORD)
        page.click("text=Log in")
        page.click("text=Wash dishes")
        expect(header).to_have_text("505")
        page.click("text=Play Würfelkrieg")
        page.wait_for_load_state()

        page.click("[name=stake][value='100']")
        expect(header).to_have_text("405")
        page.click("text=Roll to the end")
        has_won = "wk-won" in page.locator(".wk-outcome").get_attribute("class")
        expect(header).to_have_text("605" if has_won else "405")
        expect(page.locator(".wk-credit")).to_contain_text("Morpheus aka Apollon")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        # axe does not see the filter that dims a coloured name.
        name = page.locator(".wk-outcome [class^=lc-]")
        expect(name).to_have_css("filter", "brightness(0.55)")
        name.evaluate("name => name.remove()")
        assert serious_axe_findings(page) == []

        page.click(".navs >> text=Back")
        page.wait_for_url("/tavern/")
        expect(header).to_have_text("605" if has_won else "405")
    assert problems == []
