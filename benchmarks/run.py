#!/usr/bin/env python3
"""Clicks a second of the game, over those of stock Django. docs/performance.md has the method."""

import argparse
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from statistics import mean, quantiles

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import hosts
from benchmarks.hosts import Host
from benchmarks.load import Clicks, Run, drive, request
from benchmarks.players import BaselineUser, LinkedPlayer, Player, SitePlayer

AT_ONCE = (1, 8, 32)
HEADLINE_AT_ONCE = 8
ACCOUNTS = 160

Runs = dict[str, Run]


class Race:
    def __init__(self, baseline: Host, product: Host) -> None:
        self.baseline, self.product = baseline, product
        self.users = [BaselineUser(session) for session in baseline.keys["sessions"]]
        linked = cycle(product.keys["servers"])
        self.players: dict[str, Sequence[Player]] = {
            "site": [SitePlayer(session) for session in product.keys["sessions"]],
            "bridge": [LinkedPlayer(*next(linked), number=n + 1) for n in range(ACCOUNTS)],
        }
        for players in self.players.values():
            drive(product.port, (player.sit_down() for player in players), HEADLINE_AT_ONCE)

    def lap(self, seats: int, count_queries: bool = False) -> Iterator[tuple[str, Run]]:
        """Every account has one turn at each kind of click, with the baseline in between."""

        def timed(host: Host, turns: Iterator[Clicks]) -> Run:
            return drive(host.port, turns, seats, count_queries)

        for name, players in self.players.items():
            # Staking first leaves the clock nothing but "Würfeln".
            drive(self.product.port, (player.stake() for player in players), HEADLINE_AT_ONCE)
            yield f"{name} rolls", timed(self.product, (player.rolls() for player in players))
            yield "baseline", timed(self.baseline, (user.clicks() for user in self.users))
            yield f"{name} matches", timed(self.product, (player.match() for player in players))

    def laps(self, seats: int, laps: int, count_queries: bool = False) -> Runs:
        runs: Runs = defaultdict(Run)
        for _ in range(laps):
            for name, run in self.lap(seats, count_queries):
                runs[name] += run
        return dict(sorted(runs.items()))

    def first_view_bytes(self) -> int:
        """The game's page and every file that it loads, with headers, as they cross the wire."""
        headers = SitePlayer(self.product.keys["sessions"][0]).headers | {"Accept-Encoding": "gzip"}
        replies = []

        def view() -> Clicks:
            replies.append((yield request("/wuerfelkrieg.php", headers)))
            for address in re.findall(r'(?:src|href)="(/static/[^"]+)"', replies[0].body.decode()):
                replies.append((yield request(address, headers)))

        drive(self.product.port, [view()], seats=1)
        return sum(len(reply.head) + len(reply.body) for reply in replies)


def figures(runs: Runs, counted: Runs) -> dict[str, dict[str, float]]:
    return {
        name: {
            "clicks_a_second": round(run.clicks_a_second),
            "ratio": round(run.clicks_a_second / runs["baseline"].clicks_a_second, 3),
            "p50_ms": round(1000 * (cuts := quantiles(run.latencies, n=100))[49], 1),
            "p99_ms": round(1000 * cuts[98], 1),
            "queries": round(mean(counted[name].queries), 1),
        }
        for name, run in runs.items()
    }


def measure(race: Race, laps: int) -> dict[str, object]:
    counted = race.laps(HEADLINE_AT_ONCE, laps=1, count_queries=True)  # which also warms up
    heads = ("clicks/s", "ratio", "p50 ms", "p99 ms", "queries", "MB")
    print(f"{'players':24}" + "".join(f"{head:>9}" for head in heads))
    table = {}
    for seats in AT_ONCE:
        runs = race.laps(seats, laps if seats == HEADLINE_AT_ONCE else max(1, laps // 5))
        table[seats] = figures(runs, counted)
        for name, row in table[seats].items():
            host = race.baseline if name == "baseline" else race.product
            if megabytes := host.megabytes_a_worker():
                row["worker_mb"] = round(megabytes)
            cells = "".join(f"{value:>9}" for value in row.values())
            print(f"{seats:>7}  {name:15}{cells}", flush=True)
    first_view_kb = round(race.first_view_bytes() / 1000, 1)
    print(f"A first page view is {first_view_kb} KB.", flush=True)
    return {
        "roll_ratio": table[HEADLINE_AT_ONCE]["site rolls"]["ratio"],
        "match_ratio": table[HEADLINE_AT_ONCE]["site matches"]["ratio"],
        "first_view_kb": first_view_kb,
        "players": table,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="end with the figures as one line")
    parser.add_argument("--laps", type=int, default=10, help="at 8 players; default: %(default)s")
    options = parser.parse_args()
    with (
        hosts.scratch_folder() as folder,
        hosts.started("benchmarks.baseline.settings", folder, ACCOUNTS) as baseline,
        hosts.started("casino.settings", folder, ACCOUNTS) as product,
    ):
        results = measure(Race(baseline, product), max(1, options.laps))
        audit = [sys.executable, str(hosts.ROOT / "manage.py"), "audit"]
        subprocess.run(audit, env=product.environment, check=True)
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
