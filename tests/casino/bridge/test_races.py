"""Two browsers of one account reach the service at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command

from casino.accounts.models import Entry
from casino.bridge.models import Identity
from tests.support import bridge_client
from tests.support.game import action_on, load_dice, offer_on
from tests.support.linked import WIN
from wuerfelkrieg.models import Match

BROWSERS = 6


@pytest.fixture
def at_once(live_server, transactional_db):
    """Sends a click from each account, and returns the rows that the replies would leave."""

    def send(accounts, address="wuerfelkrieg.php", form=None):
        start = Barrier(len(accounts))

        def click(account):
            body, signature = account.request(address, form)
            headers = {bridge_client.HEADER: signature}
            start.wait()
            with urlopen(Request(live_server.url + bridge_client.PATH, body, headers)) as response:
                answer = response.read(), response.headers[bridge_client.HEADER]
            row = replace(account)
            row.save(account.read(signature, *answer))
            return row

        with ThreadPoolExecutor(len(accounts)) as pool:
            return list(pool.map(click, accounts))

    return send


def gold_after_next_visit(guest, rows):
    purses = set()
    for guest.account in rows:
        guest.click()
        purses.add(guest.gold)
    return purses


def test_whichever_first_reply_is_saved_that_player_is_the_current_one(at_once, guest):
    guest.play(100)
    rows = at_once([replace(guest.account, cursor="")] * BROWSERS)
    assert gold_after_next_visit(guest, rows) == {1100}
    assert Identity.objects.get(replaced_at=None).player == guest.player


def test_one_stake_is_taken_and_one_win_paid_whichever_reply_is_saved(at_once, guest):
    address, hidden = offer_on(guest.reply["html"])
    form = hidden | {"stake": 100, "hash": load_dice(guest.player, WIN)}
    rows = at_once([guest.account] * BROWSERS, address, form)
    assert gold_after_next_visit(guest, rows) == {900}

    rows = at_once([guest.account] * BROWSERS, action_on(guest.reply["html"], "finish"))
    assert gold_after_next_visit(guest, rows) == {1100}
    assert Entry.objects.count() == 2


def test_a_stake_is_either_voided_or_played_and_never_both(at_once, guest):
    unpaid_and_broke = replace(guest.account, gold=0)
    finish = action_on(guest.stake(100)["html"], "finish")
    rows = at_once([unpaid_and_broke, guest.account] * (BROWSERS // 2), finish)
    net = {"void": 0, "won": 100}[Match.objects.get().state]
    assert gold_after_next_visit(guest, rows) == {net, 1000 + net}
    call_command("audit")


def test_first_visits_at_once_make_one_player(at_once, server):
    at_once([bridge_client.Account(server.pk, server.key)] * 16)
    assert Identity.objects.count() == 1
