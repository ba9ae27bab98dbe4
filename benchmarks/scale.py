#!/usr/bin/env python3
"""Each page's time at 1,000,000 matches and 100,000 players, over its time at a tenth of that."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from benchmarks import hosts
from benchmarks.hosts import Host
from benchmarks.load import Clicks, drive, request
from benchmarks.players import browser_headers

MOST_GROWTH = 1.5
TURNS, VIEWS_A_TURN = 15, 4

PLAYER_PAGES = [
    "casino.php",
    "wuerfelkrieg.php",
    *(f"wuerfelkrieg.php?op={op}" for op in ("rules", "matches", "luck", "fame", "check", "duels")),
]
ADMIN_PAGES = [
    "",
    *("accounts/player/", "accounts/player/?q=guest1", "accounts/player/1/change/"),
    *("accounts/player/1/delete/", "accounts/entry/", "accounts/entry/?q=guest0"),
    *("wuerfelkrieg/match/", "wuerfelkrieg/match/?q=guest0", "wuerfelkrieg/match/?q=4711"),
    *("wuerfelkrieg/match/?table__id__exact=2", "wuerfelkrieg/match/4711/change/"),
    *("wuerfelkrieg/duel/", "wuerfelkrieg/duel/?q=guest0", "wuerfelkrieg/duel/47/change/"),
    *("wuerfelkrieg/table/", "wuerfelkrieg/table/1/change/"),
    *("wuerfelkrieg_records/report/", "wuerfelkrieg_records/report/?span=all_time"),
    *("bridge/server/", "bridge/server/1/change/", "bridge/identity/"),
    *("bridge/identity/?q=guest1", "bridge/identity/?server__id__exact=1"),
    "bridge/identity/?server__id__exact=1&left=behind",
]


def latencies(host: Host, who: str, page: str) -> list[float]:
    def views() -> Clicks:
        for _ in range(VIEWS_A_TURN):
            yield request(f"/{page}", browser_headers(host.keys[who]))

    return drive(host.port, [views()], seats=1).latencies


def growth(small: Host, large: Host, who: str, page: str) -> float:
    """In turns, so that a busy machine slows both alike."""
    times: tuple[list[float], list[float]] = [], []
    for _ in range(TURNS):
        for host, taken in zip((small, large), times, strict=True):
            taken += latencies(host, who, page)
    before, after = map(median, times)
    print(
        f"{page:58}{1000 * before:7.1f} ms{1000 * after:7.1f} ms{after / before:7.2f}", flush=True
    )
    return after / before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1_000_000, help="default: %(default)s")
    most = parser.parse_args().matches
    with ExitStack() as stack:
        both = []
        for matches in (most // 10, most):
            print(f"Playing {matches:,} matches…", flush=True)
            folder = stack.enter_context(hosts.scratch_folder())
            both.append(stack.enter_context(hosts.started("casino.settings", folder, 0, matches)))
        pages = [("regular", page) for page in PLAYER_PAGES]
        pages += [("admin", f"admin/{page}") for page in ADMIN_PAGES]
        worst = max(growth(both[0], both[1], who, page) for who, page in pages)
    print(f"The largest ratio is {worst:.2f}; at most {MOST_GROWTH} is the aim.")
    sys.exit(worst > MOST_GROWTH)


if __name__ == "__main__":
    main()
