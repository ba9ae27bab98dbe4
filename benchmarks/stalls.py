#!/usr/bin/env python3
"""How long players wait while something else is slow. docs/performance.md has the method."""

import argparse
import json
import socket
import sqlite3
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial
from itertools import count
from pathlib import Path
from statistics import quantiles
from typing import Any
from urllib.parse import urlencode

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import hosts
from benchmarks.load import Clicks, Seat, drive, request
from benchmarks.players import LinkedPlayer, Player, SitePlayer, browser_headers
from tests.support import bridge_client

PLAYERS = 8
SECONDS_BETWEEN_CLICKS = 0.1
SECONDS_BETWEEN_LOGINS = 0.5
SECONDS_A_TURN = 5
SLOW_SENDERS = 4
FLOOD = 32
PAGES = ("/healthz", "/casino.php", "/wuerfelkrieg.php")

pool = ThreadPoolExecutor(64)
_names = count()


def connect(port: int) -> socket.socket:
    return socket.create_connection(("127.0.0.1", port), timeout=60)


def timed(port: int, message: bytes) -> tuple[int, float]:
    """The status, and the seconds until it came."""
    began = time.perf_counter()
    with connect(port) as connection:
        connection.sendall(message)
        return int(connection.recv(1 << 16).split()[1]), time.perf_counter() - began


def play(port: int, player: Player, place: int) -> list[float]:
    """Whole matches, one click every tenth of a second."""
    began, waits = time.perf_counter(), []

    def matches() -> Clicks:
        while time.perf_counter() - began < SECONDS_A_TURN:
            yield from player.match()

    time.sleep(place * SECONDS_BETWEEN_CLICKS / PLAYERS)
    with connect(port) as connection:
        seat, reply = Seat(connection, matches(), count_queries=False), None
        while seat.click(reply):
            while not (reply := seat.read()):
                pass
            waits.append(time.perf_counter() - seat.sent_at)
            time.sleep(max(0, SECONDS_BETWEEN_CLICKS - waits[-1]))
    return waits


@contextmanager
def every(seconds: float, act: Callable[[], object]) -> Iterator[None]:
    is_over, acts = threading.Event(), list[Future[object]]()

    def repeat() -> None:
        while not is_over.wait(seconds):
            acts.append(pool.submit(act))

    repeating = pool.submit(repeat)
    try:
        yield
    finally:
        is_over.set()
    repeating.result()
    for done in acts:
        done.result()


@contextmanager
def logins(port: int) -> Iterator[None]:
    def log_in() -> None:
        # A name that nobody has costs the same hash, and a new one is never locked.
        form = urlencode({"username": f"stranger{next(_names)}", "password": "a good guess"})
        status, _seconds = timed(port, request("/login.php", browser_headers(""), form.encode()))
        assert status == 200, status

    with every(SECONDS_BETWEEN_LOGINS, log_in):
        yield


@contextmanager
def slow_bodies(port: int) -> Iterator[None]:
    head = request("/login.php", browser_headers(""), b"x" * 1000)[:-1000]
    with ExitStack() as stack:
        senders = [stack.enter_context(connect(port)) for _ in range(SLOW_SENDERS)]
        for sender in senders:
            sender.sendall(head)
        with every(1, lambda: [sender.sendall(b"x") for sender in senders]):
            yield


@contextmanager
def flood(server: int, key: str, cursor: str, port: int) -> Iterator[None]:
    """One linked server calls without a pause: for new players, or else from an old cursor."""
    is_over = threading.Event()

    def call() -> None:
        while not is_over.is_set():
            acctid = 1 if cursor else next(_names)
            login = "Alrik" if cursor else f"player{acctid}"
            account = bridge_client.Account(server, key, acctid, login, cursor=cursor)
            body, signature = account.request()
            message = request(bridge_client.PATH, {bridge_client.HEADER: signature}, body)
            status, _seconds = timed(port, message)
            assert status in (200, 429), status

    calls = [pool.submit(call) for _ in range(FLOOD)]
    try:
        yield
    finally:
        is_over.set()
    for done in calls:
        done.result()


def p99_under_each(
    stalls: dict[str, Any], port: int, players: Sequence[Player], laps: int
) -> dict[str, float]:
    """In milliseconds, and each as a ratio to the first, which is quiet."""
    drive(port, (player.sit_down() for player in players), PLAYERS)
    drive(port, (player.match() for player in players), PLAYERS)  # to warm up
    waits = defaultdict(list)
    for _ in range(laps):
        for name, stall in stalls.items():
            with stall(port):
                for found in pool.map(play, [port] * PLAYERS, players, range(PLAYERS)):
                    waits[name] += found
    p99 = {name: 1000 * quantiles(found, n=100)[98] for name, found in waits.items()}
    quiet, *others = stalls
    ratios = {f"{name}_ratio": p99[name] / p99[quiet] for name in others}
    return {f"{name}_p99_ms": ms for name, ms in p99.items()} | ratios


def under_a_held_lock(port: int, players: list[SitePlayer], database: Path) -> dict[str, float]:
    pages = []
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        moves = [pool.submit(timed, port, next(player.stake())) for player in players]
        while not all(move.done() for move in moves):
            pages += [timed(port, request(page, players[0].headers)) for page in PAGES]
            time.sleep(SECONDS_BETWEEN_CLICKS)
    assert {status for status, _seconds in pages} == {200}
    assert {move.result()[0] for move in moves} == {503}
    return {
        "locked_slowest_page_ms": 1000 * max(seconds for _status, seconds in pages),
        "locked_slowest_503_seconds": max(move.result()[1] for move in moves),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line")
    parser.add_argument("--laps", type=int, default=4, help="default: %(default)s")
    options = parser.parse_args()
    with (
        hosts.scratch_folder() as folder,
        hosts.started("casino.settings", folder, PLAYERS) as host,
    ):
        players = [SitePlayer(session) for session in host.keys["sessions"]]
        laps = max(1, options.laps)
        stalls = {"quiet": nullcontext, "logins": logins, "slow_bodies": slow_bodies}
        figures = p99_under_each(stalls, host.port, players, laps)

        linked = [LinkedPlayer(*host.keys["servers"][0], number=n) for n in range(PLAYERS)]
        new_players, backlog = (partial(flood, *keys) for keys in host.keys["flooders"])
        floods = {"linked_quiet": nullcontext, "new_players": new_players, "backlog": backlog}
        figures |= p99_under_each(floods, host.port, linked, laps)
        figures |= under_a_held_lock(host.port, players, folder / "casino.sqlite3")
    figures = {name: round(value, 2) for name, value in figures.items()}
    for name, value in figures.items():
        print(f"{name:28}{value:>9}")
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
