"""Fills and serves the product or the baseline, as DJANGO_SETTINGS_MODULE says, in the same way."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection, connections, reset_queries, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from casino.ops import server

GOLD = 10**9
LONG_LEDGER = 5000
# One server may not have as many calls under way as the busiest run makes.
SERVERS = 8


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """A request may ask how many statements it cost. The timed ones don't."""
    if "HTTP_COUNT_QUERIES" not in environ:
        return site(environ, start_response)

    def start_with_count(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
        count = sum(not query["sql"].startswith(("BEGIN", "COMMIT")) for query in queries)
        return start_response(status, [*headers, ("Queries", str(count))], *error)

    reset_queries()  # a full log would count none
    with CaptureQueriesContext(connection) as queries:
        return site(environ, start_with_count)


def session_of(user: Any) -> str:
    client = Client()
    client.force_login(user, settings.AUTHENTICATION_BACKENDS[-1])
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def fill_baseline(accounts: int) -> dict[str, Any]:
    from django.contrib.auth.models import User

    from benchmarks.baseline.models import Purse

    users = [User.objects.create_user(f"player{number}") for number in range(accounts)]
    Purse.objects.bulk_create(Purse(user=user) for user in users)
    return {"sessions": list(map(session_of, users))}


def fill_product(accounts: int) -> dict[str, Any]:
    from casino.accounts.models import HouseRules
    from casino.accounts.players import create_player
    from casino.bridge.linking import link

    call_command("collectstatic", interactive=False, verbosity=0)
    HouseRules.objects.create(start_gold=GOLD)
    players = [create_player(f"player{number}", None) for number in range(accounts)]
    linked = [link(f"Server {number}", "http://127.0.0.1", "inn.php") for number in range(SERVERS)]
    keys = {"servers": [(each.pk, each.key) for each in linked]}
    return keys | {"sessions": list(map(session_of, players)), "flooders": fill_flooders()}


def fill_flooders() -> list[list[Any]]:
    """Two more servers' numbers and keys. The second has an account with a long ledger."""
    from casino.accounts import ledger
    from casino.accounts.models import Entry, Player
    from casino.bridge.linking import link
    from casino.bridge.models import Identity

    crowded, deep = (link(name, "http://127.0.0.1", "inn.php") for name in ("Crowded", "Deep"))
    player = Player.objects.create(username="Alrik@Deep", gold=None)
    token = Identity.objects.create(player=player, server=deep, acctid=1).token
    for _ in range(LONG_LEDGER):
        ledger.book(player, Entry.Kind.CORRECTION, 1)
    return [[crowded.pk, crowded.key, ""], [deep.pk, deep.key, f"{token}.{deep.epoch}.0"]]


def fill_history(matches: int) -> dict[str, Any]:
    if not matches:
        return {}
    from benchmarks import history

    regular, admin = history.fill(matches)
    return {"regular": session_of(regular), "admin": session_of(admin)}


if __name__ == "__main__":
    keys, (port, accounts, past_matches) = Path(sys.argv[1]), map(int, sys.argv[2:])
    django.setup()
    call_command("migrate", run_syncdb=True, verbosity=0)
    fill = fill_product if "casino" in settings.INSTALLED_APPS else fill_baseline
    with transaction.atomic():
        keys.write_text(json.dumps(fill(accounts) | fill_history(past_matches)))
    connections.close_all()
    server.run("benchmarks.host.application", port=port)
else:
    site = get_internal_wsgi_application()
