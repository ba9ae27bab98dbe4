import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from django.core.management import call_command
from django.db import connection

from tests.support.gamblers import seated
from tests.support.installs import wait_until
from tests.support.players import make_player
from wuerfelkrieg.models import Match

# Only SQLite goes down with the server, and has to recover.
KILLS = 20 if connection.vendor == "sqlite" else 5


def play_until_cut_off(gambler, seen):
    try:
        while True:
            address, _fields = gambler.next_move()
            reply = gambler.click()
            assert reply.status == 200, reply.text
            seen.append((address, reply, gambler.outcome))
    except (OSError, HTTPException):
        return


def assert_still_there(address, page, outcome):
    match = Match.objects.get(pk=re.search(r"match=(\d+)", page.headers["Content-Location"])[1])
    if rolled := re.search(r"round=(\d+)", address):
        played = match.rounds[int(rolled[1]) - 1]
        pairs = re.findall(r'class="wk-said">[^<\d]*(\d)[^<\d]+(\d)', page.text)[:3]
        stored = zip(sorted(played.player)[::-1], sorted(played.opponent)[::-1], strict=True)
        assert [sorted(map(int, pair)) for pair in pairs] == [sorted(pair) for pair in stored]
    assert outcome in (None, match.state)
    last_entry = match.closing_entry if outcome == "won" else match.stake_entry
    assert match.player.entries.get(number=last_entry).total == page.gold


def test_every_result_that_a_player_saw_survives_sigkill(install_on_test_database):
    moments = random.Random(2007)
    server = install_on_test_database.serve()
    gamblers = [seated(server.url, make_player(f"Gast {n}", gold=100_000)) for n in range(4)]

    for _ in range(KILLS):
        # Else this process would keep SQLite's shared memory alive, and spare it the recovery.
        connection.close()
        seen, clicks = [], moments.randint(1, 60)
        with ThreadPoolExecutor(len(gamblers)) as pool:
            try:
                playing = [pool.submit(play_until_cut_off, gambler, seen) for gambler in gamblers]
                wait_until(lambda: len(seen) >= clicks or any(p.done() for p in playing))  # noqa: B023
                time.sleep(moments.uniform(0, 0.02))
            finally:
                server.kill()
        for player in playing:
            player.result()
        assert len(seen) >= clicks

        server = install_on_test_database.serve(port=server.port)
        # Before anyone plays on, because a lost roll would fall the same way again.
        for result in seen:
            assert_still_there(*result)
        call_command("audit")
        for gambler in gamblers:
            gambler.sit_down()

    assert {"won", "lost"} <= set(Match.objects.values_list("state", flat=True))
