"""A visitor who plays Würfelkrieg over real HTTP, as the page's own script does."""

import re

from tests.support.game import action_on, offer_on
from tests.support.visitors import Visitor


class Gambler(Visitor):
    """`page` is the last state of the game that they saw."""

    def sit_down(self):
        self.page = self.get("wuerfelkrieg.php")
        assert self.page.status == 200, self.page.text
        return self

    @property
    def is_in_a_match(self):
        return bool(action_on(self.page.text))

    @property
    def outcome(self):
        found = re.search(r"wk-outcome wk-(\w+)", self.page.text)
        return found and found[1]

    def next_move(self):
        """A roll, or else a stake of 10."""
        if self.is_in_a_match:
            return action_on(self.page.text), {}
        address, fields = offer_on(self.page.text)
        return address, fields | {"stake": 10}

    def send(self, address, fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")
        headers = {"X-CSRFToken": token, "Wuerfelkrieg-Stage": "1", "Referer": self.page.url}
        return self.post(address, fields, **headers)

    def click(self):
        reply = self.send(*self.next_move())
        if reply.status == 200:
            self.page = reply
        return reply

    def play_match(self):
        """Plays to the end of a match, and checks what it did to the purse."""
        before = self.page.gold + (10 if self.is_in_a_match else 0)
        assert self.click().status == 200
        while self.is_in_a_match:
            assert self.click().status == 200
        assert self.page.gold == before + {"won": 10, "lost": -10}[self.outcome]


def seated(url, player, **options):
    gambler = Gambler(url, **options)
    gambler.log_in(player.username)
    return gambler.sit_down()


def newcomer(url, name="Jörg", **options):
    gambler = Gambler(url, **options)
    gambler.sign_up(name)
    return gambler.sit_down()
