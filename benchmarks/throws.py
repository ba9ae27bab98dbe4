#!/usr/bin/env python3
"""How soon the dice move after a tap on "Roll", and how long a throw takes on a slow line.

Chromium plays on our site and in the example project, and delays each reply itself. The page
compares the dice's outlines from frame to frame. A throw ends with the last frame that moves one.
"""

import argparse
import os
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import hosts

DELAYS_MS = [0, 100, 300, 600]
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
ROLL = ".wk-felt + .wk-actions .wk-primary"
# Resolves to the times from the next tap until the dice first move, and until they last do.
WATCH = """() => {
    const outlines = () => JSON.stringify(
        [...document.querySelectorAll("#wk-dice svg")].map(die => die.getBoundingClientRect())
    );
    window.timed = new Promise(resolve => addEventListener("click", ({ timeStamp }) => {
        let before = outlines(), first, last;
        requestAnimationFrame(function frame() {
            const now = performance.now() - timeStamp;
            if (before !== (before = outlines())) [first, last] = [first ?? now, now];
            const isOver = now - last > 200 && !document.querySelector("[aria-busy]");
            isOver ? resolve([first, last]) : requestAnimationFrame(frame);
        });
    }, { capture: true, once: true }));
}"""


@contextmanager
def our_site(page: Page, folder: Path) -> Iterator[str]:
    with hosts.started("casino.settings", folder, accounts=1) as host:
        url = f"http://127.0.0.1:{host.port}"
        session = host.keys["sessions"][0]
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        yield f"{url}/wuerfelkrieg.php"


@contextmanager
def example_project(page: Page, folder: Path) -> Iterator[str]:
    password = secrets.token_hex()
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "tavern.settings",
        "DATABASE_URL": f"sqlite:///{folder}/tavern.sqlite3",
        "DJANGO_SUPERUSER_PASSWORD": password,
        "PYTHONPATH": str(hosts.ROOT),
    }
    manage = [sys.executable, str(hosts.ROOT / "examples/manage.py")]
    for command in "migrate", "createsuperuser --noinput --username=ada --email=":
        subprocess.run(
            [*manage, *command.split()], env=environment, check=True, capture_output=True
        )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    serve, quiet = [*manage, "runserver", "--noreload", str(port)], subprocess.DEVNULL
    with subprocess.Popen(serve, env=environment, stdout=quiet, stderr=quiet) as process:
        try:
            hosts.wait_for(port, process)
            page.goto(f"http://127.0.0.1:{port}/")
            page.fill("[name=username]", "ada")
            page.fill("[name=password]", password)
            page.click("text=Log in")
            yield page.get_by_role("link", name="Play Würfelkrieg").evaluate("link => link.href")
        finally:
            process.terminate()


def timed_throws(page: Page, runs: int) -> dict[int, list[list[float]]]:
    """Time `runs` throws at each delay. Delays take turns, so a busy machine slows all alike."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    times: dict[int, list[list[float]]] = {delay: [] for delay in DELAYS_MS}
    for delay in DELAYS_MS * runs:
        line = {
            "offline": False,
            "latency": delay,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        network.send("Network.emulateNetworkConditions", line)
        if not page.locator(ROLL).count():
            page.locator("[name=stake]").first.tap()
            page.locator(ROLL).wait_for()
            page.wait_for_timeout(500)  # or the roll would be the second half of a double tap
        page.evaluate(WATCH)
        box = page.locator(ROLL).evaluate("button => button.getBoundingClientRect().toJSON()")
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        times[delay].append(page.evaluate("timed"))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=11, help="throws at each delay")
    runs = parser.parse_args().runs
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        raise SystemExit("Chromium is not installed.")
    print(f"{'medians, in ms':18}{'delay':>6}{'first move':>12}{'slowest':>9}{'throw':>7}  ratio")
    with sync_playwright() as driver, hosts.scratch_folder() as folder:
        browser = driver.chromium.launch(executable_path=program)
        for name, host in ("our site", our_site), ("example project", example_project):
            page = browser.new_page(viewport={"width": 390, "height": 664}, has_touch=True)
            with host(page, folder) as address:
                page.goto(address)
                times = timed_throws(page, runs)
                page.close()
            undelayed = median(last for _first, last in times[0])
            for delay, throws in times.items():
                firsts, lasts = zip(*throws, strict=True)
                figures = f"{median(firsts):12.0f}{max(firsts):9.0f}{median(lasts):7.0f}"
                print(f"{name:18}{delay:6}{figures}{median(lasts) / undelayed:7.2f}")


if __name__ == "__main__":
    main()
