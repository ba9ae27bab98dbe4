"""Linked players who call the endpoint through Django's test client."""

import re
from contextlib import contextmanager
from html import unescape
from urllib.parse import unquote

import pytest
from django.db import transaction
from django.test import Client
from django.utils.html import strip_tags

from casino.accounts import ledger
from casino.accounts.models import Player
from casino.bridge import linking
from tests.support import bridge_client
from tests.support.game import action_on, load_dice, offer_on

WIN, LOSS = "PPP", "OOO"


def link_server(name="Eulenfels", url="http://127.0.0.1:8000", language="en"):
    return linking.link(name, url, "inn.php", language=language)


@pytest.fixture
def server(db):
    return link_server()


@pytest.fixture
def guest(server):
    return Guest(server)


def post(body, signature):
    headers = {bridge_client.HEADER: signature}
    return Client().post(bridge_client.PATH, body, bridge_client.CONTENT_TYPE, headers=headers)


def words_of(html):
    return unescape(strip_tags(re.sub(r"<(style|script)>.*?</\1>", "", html)))


def player_with(cursor):
    return Player.objects.get(identity__token=cursor.partition(".")[0])


@contextmanager
def history_that_gets_lost():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def book(guest, *amounts, kind="correction", reference=""):
    player = guest.player
    with ledger.locked(player):
        for amount in amounts:
            ledger.book(player, kind, amount, reference=reference)


class Guest:
    """An account that has been at the table once, and the last reply that it saved."""

    def __init__(self, server, **account):
        self.account = bridge_client.Account(server.pk, server.key, **account)
        self.click()

    def send(self, address="wuerfelkrieg.php", form=None, **overrides):
        return post(*self.account.request(address, form, **overrides))

    def click(self, address="wuerfelkrieg.php", form=None, lost=False):
        body, signature = self.account.request(address, form)
        response = post(body, signature)
        reply = self.account.read(signature, response.content, response.get(bridge_client.HEADER))
        if not lost:
            self.account.save(reply)
            self.reply = reply
        return reply

    def stake(self, amount=100, course=WIN, at="wuerfelkrieg.php", lost=False):
        load_dice(self.player, course)
        address, hidden = offer_on(self.click(at)["html"])
        return self.click(address, hidden | {"stake": amount}, lost)

    def roll(self, lost=False):
        return self.click(action_on(self.reply["html"]), lost=lost)

    def finish(self, lost=False):
        return self.click(action_on(self.reply["html"], "finish"), lost=lost)

    def play(self, amount=100, course=WIN):
        self.stake(amount, course)
        return self.finish()

    @property
    def player(self):
        return player_with(self.account.cursor)

    @property
    def gold(self):
        return self.account.gold

    @property
    def words(self):
        return words_of(self.reply["html"])

    @property
    def navs(self):
        return {unescape(unquote(label)): url for label, url in self.reply["navs"]}
