"""Plays matches and duels on the site and over the bridge, and checks them against a model.

Meanwhile come repeats, races, lost replies, daily limits, new days, dragon kills, rolled-back rows,
bans, deletions, restores and SIGKILL. It uses a throwaway database: SQLite, or test_NAME beside
that of DATABASE_URL.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test import utils  # noqa: E402

from tests.soak.run import Soak  # noqa: E402
from tests.support.installs import on_test_database  # noqa: E402

SECONDS_BETWEEN_LINES = 30


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    for name, default in [("kills", 1000), ("actions", 1_000_000), ("minutes", 60), ("seed", 1)]:
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    options = parser.parse_args()
    utils.setup_test_environment()
    databases = utils.setup_databases(verbosity=0, interactive=False, serialized_aliases=[])
    try:
        with tempfile.TemporaryDirectory() as folder, on_test_database(Path(folder)) as install:
            report(Soak(install, options.seed), options)
    finally:
        utils.teardown_databases(databases, verbosity=0)


def report(soak, options):
    began = told = time.monotonic()

    def tell(verdict):
        figures = ", ".join(f"{count:,} {name}" for name, count in soak.totals.items())
        print(f"{(time.monotonic() - began) / 60:.1f} min: {figures}. {verdict}", flush=True)

    print(f"{connection.display_name}, seed {options.seed}", flush=True)
    try:
        for _totals in soak.run(options.kills, options.actions, 60 * options.minutes):
            if time.monotonic() - told > SECONDS_BETWEEN_LINES:
                told = time.monotonic()
                tell("The model agrees.")
    except BaseException:
        tell("STOPPED:")
        raise
    tell("Done: the model agrees, and the books add up.")


main()
