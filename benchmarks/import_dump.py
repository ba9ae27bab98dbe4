"""Time and memory of import_logd, on made-up dumps and a scratch SQLite database.

    python benchmarks/import_dump.py

Each run is the real command in a process of its own. The large dumps hold bcrypt hashes, which
are kept as they are, so that hashing is measured apart. Exits non-zero if a target is missed.
"""

import gzip
import itertools
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
MB = 2**20
MOST_SECONDS = 60
MOST_MEGABYTES = 200
MOST_GROWTH = 5  # of CPU time, for a dump four times the size

BCRYPT = b"$2y$10$" + b"." * 53
EXTRA_COLUMNS = 120
# LoGD keeps each player's last page in the table: HTML, full of escapes and semicolons.
PAGE = rb"<a href=\'inn.php?op=ale&c=12-1430\' class=\"nav\">Zur&nbsp;Kneipe (B)</a><br>\r\n"


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float
    lock_seconds: float


def accounts(count: int, size: int, password: bytes = BCRYPT) -> Iterator[bytes]:
    """An accounts table of at least `size` bytes, in statements of 40 rows."""
    extra = b"".join(b", `stat%d` int" % number for number in range(EXTRA_COLUMNS))
    yield (
        b"CREATE TABLE `accounts` (`acctid` int, `login` text, `name` text, `password` text, "
        b"`gold` int, `goldinbank` int, `output` mediumtext%s);\n" % extra
    )
    rest = b"'%s'%s" % (PAGE * (size // count // len(PAGE)), b",17" * EXTRA_COLUMNS)
    for first in range(0, count, 40):
        rows = (
            b"(%d,'Held %d','`^Ritter `@Held','%s',70,30,%s)" % (number, number, password, rest)
            for number in range(first + 1, min(first + 40, count) + 1)
        )
        yield b"INSERT INTO `accounts` VALUES " + b",".join(rows) + b";\n"


def chat(size: int, rows_a_statement: int) -> Iterator[bytes]:
    row = rb"(4711,'village',12,'Wer w\'rfelt mit? Ich zahle das Ale; ehrlich!','2007-05-01')"
    statement = b"INSERT INTO `commentary` VALUES " + b",".join([row] * rows_a_statement) + b";\n"
    return itertools.repeat(statement, size // len(statement) + 1)


def measure(label: str, sql: Iterable[bytes], edition: str = "nb", packed: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        dump = folder / "dump"
        with gzip.open(dump, "wb", 1) if packed else dump.open("wb") as file:
            file.writelines(sql)
        run = run_import(folder, dump, edition)
    print(
        f"| {label} | {run.seconds:.1f} | {run.cpu_seconds:.1f} "
        f"| {run.megabytes:.0f} | {run.lock_seconds:.1f} |",
        flush=True,
    )
    return run


def run_import(folder: Path, dump: Path, edition: str) -> Run:
    database = folder / "casino.sqlite3"
    environment = os.environ | {
        "CASINO_DATA_DIR": str(folder),
        "DATABASE_URL": f"sqlite:///{database}",
        "DJANGO_SETTINGS_MODULE": "casino.settings",
    }
    subprocess.run([*MANAGE, "migrate", "--verbosity=0"], env=environment, check=True)
    log = folder / "log"
    with log.open("wb") as output, ThreadPoolExecutor(1) as pool:
        started = time.perf_counter()
        command = [*MANAGE, "import_logd", str(dump), "--edition", edition]
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        ending = pool.submit(os.wait4, process.pid, 0)
        longest_wait = 0.0
        while not ending.done():
            longest_wait = max(longest_wait, wait_for_lock(database))
            time.sleep(0.05)
        seconds = time.perf_counter() - started
    usage = ending.result()[2]
    peak = usage.ru_maxrss / (MB if sys.platform == "darwin" else 1024)
    return Run(log.read_text(), seconds, usage.ru_utime + usage.ru_stime, peak, longest_wait)


def wait_for_lock(database: Path) -> float:
    """How long a click that came now would wait to write."""
    started = time.perf_counter()
    with closing(sqlite3.connect(database, timeout=600)) as connection:
        connection.execute("BEGIN IMMEDIATE")
    return time.perf_counter() - started


def main() -> None:
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}\n")
    print("| Dump | Seconds | CPU seconds | Peak MB | Longest wait for the lock, s |")
    print("|---|--:|--:|--:|--:|")
    quarter = measure("50 MB, 2,500 accounts", accounts(2_500, 50 * MB))
    measure("100 MB, 5,000 accounts", accounts(5_000, 100 * MB))
    full_size = [
        measure("200 MB, 10,000 accounts", accounts(10_000, 200 * MB)),
        measure("the same, gzipped", accounts(10_000, 200 * MB), packed=True),
        measure(
            "200 MB, 10,000 accounts; 90% chat, a statement for each line",
            itertools.chain(accounts(10_000, 20 * MB), chat(180 * MB, 1)),
        ),
    ]
    endless = itertools.chain([b"INSERT INTO t VALUES ('"], itertools.repeat(PAGE * 1000, 2700))
    oversized = measure("200 MB in one statement, refused", endless)
    hashing = measure("120 accounts with MD5 to wrap", accounts(120, 0, b"f" * 32), "0.9.7")

    growth = full_size[0].cpu_seconds / quarter.cpu_seconds
    print(f"\nFour times the size takes {growth:.1f} times the CPU time.")
    print(f"Hashing keeps {hashing.cpu_seconds / hashing.seconds:.1f} cores busy.")
    everyone = "Imported 10,000 players with 1,000,000 gold."
    targets = {
        "everyone is imported": all(everyone in run.output for run in full_size),
        "the hashes are wrapped": "Imported 120 players" in hashing.output,
        "the long statement is refused": "larger than the limit" in oversized.output,
        "time": all(run.seconds < MOST_SECONDS for run in full_size),
        "memory": all(run.megabytes < MOST_MEGABYTES for run in [*full_size, oversized]),
        "growth": growth < MOST_GROWTH,
    }
    if missed := [target for target, is_met in targets.items() if not is_met]:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
