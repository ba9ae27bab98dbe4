"""How much longer a Mariáš sheet of 2,000 deals takes to open than one of 30.

Run `python benchmarks/marias_sheet.py`. It uses a throwaway SQLite database, and times whole
requests inside the process, from the first middleware to the last byte.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from uuid import uuid4

import django

SHORT, LONG = 30, 2000
RUNS = 31


def played_sheet(owner, deals):
    from django.db import transaction

    from marias import sheets
    from marias.bills import draw_up
    from marias.models import Booking, Kind, Lineup
    from marias.terms import Terms

    luck, terms = random.Random(1), Terms().for_players(4)
    sheet = sheets.open_sheet(owner, ["Jana", "Petr", "Karel", "Eva"], terms)
    players = list(sheet.players.all())
    with transaction.atomic():
        for _ in range(deals):
            points = luck.randrange(10, 90, 10)
            deal = {
                "contract": "game",
                "red": luck.random() < 0.25,
                "cards": {"declarer": points, "defence": 90 - points},
                "marriages": {luck.choice(["declarer", "defence"]): [40]},
            }
            lineup = Lineup(*luck.sample(players, 4))
            bill = draw_up(terms.rules, terms.base, deal)
            sheets.record(sheet, uuid4(), Booking(Kind.DEAL, lineup, bill))
    return sheet


def milliseconds(client, address):
    start = time.perf_counter()
    assert client.get(address).status_code == 200
    return 1000 * (time.perf_counter() - start)


def main():
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    from casino.accounts.players import create_player

    call_command("migrate", verbosity=0)
    owner = create_player("Alrik", uuid4().hex)
    client = Client(headers={"host": "localhost"})
    client.force_login(owner, "casino.accounts.backends.PlayerBackend")
    both = [played_sheet(owner, SHORT), played_sheet(owner, LONG)]
    print(f"{'page':10}{SHORT:>6} deals{LONG:>6} deals  ratio")
    for page in ("sheet", "score", "download"):
        addresses = [reverse(f"marias:{page}", args=[sheet.pk]) for sheet in both]
        # In turns, so that a busy machine slows both alike.
        runs = [[milliseconds(client, address) for address in addresses] for _ in range(RUNS)]
        short, long = map(median, zip(*runs, strict=True))
        print(f"{page:10}{short:9.1f} ms{long:9.1f} ms{long / short:7.1f}")


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    with tempfile.TemporaryDirectory() as data_dir:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CASINO_DATA_DIR=data_dir, DJANGO_SETTINGS_MODULE="casino.settings")
        django.setup()
        main()
