"""Real Firefox and WebKit on the live server. Playwright drives only its own builds of them."""

import os
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.support.browser import EACH_TAP_IS_MEANT
from tests.support.players import PASSWORD
from tests.support.programs import require, require_module

PATIENCE_SECONDS = 30
# These drivers cannot run a script before the page's own.
FORGET_THE_LAST_TAP = """
    sessionStorage.removeItem("wk-last-tap");
    document.getAnimations().forEach(animation => animation.finish());
"""
# Whatever Firefox would ask of its makers must fail at the proxy, and find no other way.
STAY_AT_HOME = {
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.dns.forceResolve": "127.0.0.1",
    "network.trr.mode": 5,
}


@contextmanager
def firefox(webdriver, proxy, home):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.proxy = require("firefox-esr", "firefox"), proxy
    options.add_argument("-headless")
    for name, value in STAY_AT_HOME.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(require("geckodriver"), env={**os.environ, "HOME": home})
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(webdriver, proxy, home):
    options = webdriver.WebKitGTKOptions()
    options.proxy, program = proxy, require("WebKitWebDriver")
    screen = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1600x24"]
    with subprocess.Popen([*screen, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            env = {**os.environ, "HOME": home, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
            env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # there is no graphics card
            service = webdriver.WebKitGTKService(program, env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            xvfb.terminate()


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(start, marks=pytest.mark.xdist_group(start.__name__))
        for start in (firefox, webkit)
    ],
)
def other_browser(request, tmp_path_factory):
    """All but localhost goes to a proxy that refuses: a port that we hold, and do not listen on."""
    webdriver = require_module("selenium.webdriver")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        proxy = webdriver.Proxy(
            {"httpProxy": address, "sslProxy": address, "noProxy": ["localhost"]}
        )
        with request.param(webdriver, proxy, str(tmp_path_factory.mktemp("home"))) as driver:
            driver.command_executor.client_config.timeout = 3 * PATIENCE_SECONDS
            driver.set_window_size(1200, 1500)
            yield driver


@pytest.fixture
def tab(other_browser, live_server, transactional_db):
    yield Tab(other_browser, live_server.url)
    other_browser.execute_script("localStorage.clear()")
    other_browser.delete_all_cookies()
    other_browser.get("about:blank")


class Tab:
    """Each step waits for what it needs, since these drivers do not."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def open(self, address):
        self.driver.get(self.url + address)

    def wait_until(self, condition, what):
        stale = require_module("selenium.common").StaleElementReferenceException
        waits = require_module("selenium.webdriver.support.wait")
        wait = waits.WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [stale])
        return wait.until(lambda driver: condition(), f"Waited in vain for {what}")

    def find(self, selector):
        """On a page that has loaded, and is not about to be asked for again."""
        ready = 'html:not([style*="hidden"])'
        script = "return document.readyState == 'complete' && document.querySelector(arguments[0])"
        return self.wait_until(
            lambda: self.driver.execute_script(script, f"{ready} :is({selector})"), selector
        )

    def see(self, selector, text):
        # WebKit's driver finds no `text` in a box that clips.
        self.wait_until(lambda: text in self.find(selector).get_property("innerText"), text)

    def click(self, selector):
        control = self.find(selector)
        self.driver.execute_script(f"{EACH_TAP_IS_MEANT} {FORGET_THE_LAST_TAP}")
        control.click()

    def press(self, key):
        self.driver.find_element("tag name", "body").send_keys(key)

    def back(self):
        self.driver.back()

    def log_in(self, player):
        self.open("/login.php")
        self.find("[name=username]").send_keys(player.username)
        self.find("[name=password]").send_keys(PASSWORD)
        self.click("main button")
        self.find("[data-gold]")
