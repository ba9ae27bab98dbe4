import copy
import threading
from concurrent.futures import ThreadPoolExecutor

from django.core.management import call_command

from tests.support.gamblers import seated
from tests.support.players import gold_of
from wuerfelkrieg.models import Match

MATCHES = 15


def test_two_servers_race_one_players_moves_and_each_counts_once(install_on_test_database, player):
    servers = [install_on_test_database.serve("--workers=1") for _ in range(2)]
    gambler = seated(servers[0].url, player)
    tabs = [copy.copy(gambler) for _ in range(4)]
    for tab, server in zip(tabs, servers * 2, strict=True):
        tab.url = server.url
    together = threading.Barrier(len(tabs))

    def send(tab, move):
        together.wait()
        return tab.send(*move)

    outcomes = []
    with ThreadPoolExecutor(len(tabs)) as pool:
        while len(outcomes) < MATCHES:
            replies = list(pool.map(send, tabs, [gambler.next_move()] * len(tabs)))
            assert [reply.status for reply in replies] == [200] * len(tabs)
            [gambler.page] = [reply for reply in replies if "wk-notice" not in reply.text]
            if gambler.outcome:
                outcomes.append(gambler.outcome)

    assert list(Match.objects.order_by("pk").values_list("state", flat=True)) == outcomes
    assert gold_of(player) == 500 + 10 * (outcomes.count("won") - outcomes.count("lost"))
    call_command("audit")
