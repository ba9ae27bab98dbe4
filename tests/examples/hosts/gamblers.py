"""A host's user who follows the page's own forms, as a browser without JavaScript does."""

import re
from html import unescape
from itertools import count
from urllib.parse import urljoin

from django.apps import apps
from django.contrib.auth import get_user_model
from django.test import Client

from wuerfelkrieg import dice, seeds
from wuerfelkrieg.models import NextSeed
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.rules import Tally, Verdict

GAME = "/games/wuerfelkrieg.php"
_seeds = (f"{number:064x}" for number in count())


class Gambler:
    """`html` is the last page that they saw. `row` is where the host keeps their coins."""

    def __init__(self, name, coins=500, **fields):
        users = get_user_model()
        self.user = users.objects.create(**{users.USERNAME_FIELD: name}, **fields)
        if apps.is_installed("bare"):
            wallets = apps.get_model("bare.Wallet").objects
            wallets.create(owner=self.user, coins=0)
            self.row = wallets.filter(pk=self.user.pk)
        else:
            self.row = users.objects.filter(pk=self.user.pk)
        self.row.update(coins=coins)
        self.client = self.new_tab()

    def new_tab(self):
        client = Client()
        client.force_login(self.user)
        return client

    @property
    def coins(self):
        return self.row.get().coins

    @property
    def shown_gold(self):
        [gold] = set(re.findall(r'data-gold="(-?\d+)"', self.html))
        return int(gold)

    @property
    def links(self):
        return [urljoin(GAME, unescape(to)) for to in re.findall(r'<a href="(.*?)"', self.html)]

    def look(self, address=GAME):
        return self.see(self.client.get(address))

    def send(self, address, fields=None):
        return self.see(self.client.post(address, fields, follow=True))

    def see(self, response):
        assert response.status_code == 200
        self.html = response.text
        return response

    def button(self, op):
        return urljoin(GAME, unescape(re.search(rf'action="([^"]*op={op}[^"]*)"', self.html)[1]))

    def offer(self, amount, *, to_win=True):
        """The address and fields of a stake whose outcome is known."""
        wanted = Verdict.PLAYER if to_win else Verdict.OPPONENT
        seed = next(s for s in _seeds if Tally.of(dice.whole_match(s, "")).winner is wanted)
        NextSeed(player=self.user, seed=seed).save()
        self.look()
        hidden = re.findall(r'type="hidden" name="(hash|pays)" value="(.*?)"', self.html)
        return self.button("stake"), dict(hidden, stake=amount)

    def stake(self, amount, *, to_win=True):
        return self.send(*self.offer(amount, to_win=to_win))

    def play(self, amount, *, to_win=True):
        self.stake(amount, to_win=to_win)
        self.send(self.button("roll"))
        self.send(self.button("finish"))

    def challenge(self, amount, **fields):
        terms = {"stake": amount, "hash": seeds.next_hash(purse_of(self.user))}
        return self.send(f"{GAME}?op=challenge", terms | fields)

    def take(self, **fields):
        self.look(f"{GAME}?op=duels")
        return self.send(self.button("take"), fields)
