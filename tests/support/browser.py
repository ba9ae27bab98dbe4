"""Real Chromium on the live server."""

import os
from unittest import mock

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client

from tests.support.players import PASSWORD
from tests.support.programs import require, require_module

PHONE = {"width": 390, "height": 780}
# Switches off the guard against second taps, since a test clicks faster than anybody could mean to.
EACH_TAP_IS_MEANT = """{
    addEventListener("click", () => sessionStorage.removeItem("wk-last-tap"), true);
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        const animation = animate.call(this, frames, options);
        if (options.id === "wk-arriving") animation.finish();
        return animation;
    };
}"""


def expect(actual, message=None):
    return require_module("playwright.sync_api").expect(actual, message)


@pytest.fixture(scope="session")
def browser(django_db_setup):
    # The shell opens a profile in half the time, since it draws no window around the page.
    program = require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    playwright = require_module("playwright.sync_api")
    # As long as Playwright waits for anything else, since the machine may be busy.
    playwright.expect.set_options(timeout=30_000)
    # Playwright runs an event loop in this thread, which Django takes for async code.
    with (
        mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"),
        playwright.sync_playwright() as driver,
    ):
        launched = driver.chromium.launch(executable_path=program)
        yield launched
        launched.close()
        connections.close_all()


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens a fresh browser profile; takes Playwright's context options.

    Only a hasty visitor can tap twice.
    A script error or a breach of the Content-Security-Policy fails the test.
    """
    contexts, problems = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def open_page(is_hasty=False, **options):
        contexts.append(browser.new_context(base_url=live_server.url, **options))
        if not is_hasty:
            contexts[-1].add_init_script(EACH_TAP_IS_MEANT)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(open_page):
    return open_page()


def log_in(page, player):
    page.goto("/login.php")
    page.fill("[name=username]", player.username)
    page.fill("[name=password]", PASSWORD)
    page.click("main button")
    page.wait_for_selector("[data-gold]")


def admit(page, player):
    """Logged in without loading a page."""
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(player, "casino.accounts.backends.PlayerBackend")
    cookie = {"name": name, "value": client.cookies[name].value, "httpOnly": True}
    page.context.add_cookies([cookie | {"domain": "localhost", "path": "/", "sameSite": "Lax"}])


def serious_axe_findings(page):
    axe = require_module("axe_playwright_python.sync_playwright").Axe()
    violations = axe.run(page).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
