"""Players with a bad connection and restless fingers, on our site and on a LoGD server."""

import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor, wait

from tests.soak.model import Model
from tests.support import bridge_client
from tests.support.gamblers import seated
from tests.support.game import action_on, offer_on, shown_gold
from tests.support.linked import player_with
from tests.support.players import make_player
from tests.support.visitors import Visitor

GOLD = 10**7
STAKES = (10, 50, 100)
TRIES_AT_THE_LIMIT = 700
MANNERS = {"plain": 70, "repeat": 10, "race": 10, "lost reply": 10}
LOOK, BOARD = ("wuerfelkrieg.php", ()), ("wuerfelkrieg.php?op=duels", ())


class Player:
    """A subclass can `send` a click, and `keep` its reply."""

    gold_from_elsewhere = GOLD

    def __init__(self, chance, number):
        self.chance, self.name, self.counts = chance, f"Gast{number}", Counter()
        self.history, self.tabs = deque([LOOK], maxlen=20), ThreadPoolExecutor(3)

    def act(self):
        [manner] = self.chance.choices(list(MANNERS), MANNERS.values())
        if manner == "repeat":
            moves = [self.chance.choice(self.history)]
        else:
            moves = [self.choose() for _ in range(3 if manner == "race" else 1)]
        self.history.extend(moves)
        kept = self.chance.randrange(len(moves))
        for move in moves:
            self.model.sent(*move)
        self.counts[manner] += 1
        self.counts["actions"] += len(moves)
        if manner == "race":
            tabs = [self.tabs.submit(self.send, *move) for move in moves]
            wait(tabs)
            replies = [tab.result() for tab in tabs]
        else:
            replies = [self.send(*moves[0])]
        self.answered(moves[kept], replies[kept])
        if manner != "lost reply":
            self.keep(replies[kept])

    def answered(self, move, reply):
        self.model.answered(*move)

    def look(self):
        self.keep(self.send(*LOOK))

    def choose(self):
        if action := action_on(self.html, "finish" if self.chance.random() < 0.1 else "roll"):
            return action, {}
        if offer := offer_on(self.html):
            return offer[0], offer[1] | {"stake": self.chance.choice(STAKES)}
        return LOOK

    def check(self):
        """Before they play on, because a lost roll would fall the same way again."""
        expected = self.gold_from_elsewhere + self.model.winnings_after_checking()
        self.look()
        assert self.gold == expected, f"{self.model.player} has {self.gold} gold, not {expected}"


class SitePlayer(Player):
    def __init__(self, chance, url, number, model=Model):
        super().__init__(chance, number)
        self.model = model(make_player(self.name, gold=GOLD))
        self.gambler = seated(url, self.model.player)
        self.keep(self.gambler.page)

    def send(self, address, fields):
        is_look = address in (LOOK[0], BOARD[0])
        page = self.gambler.get(address) if is_look else self.gambler.send(address, fields)
        assert page.status == 200, f"{page.status} for {address}"
        return page

    def html_of(self, page):
        return page.text

    def keep(self, page):
        self.html, self.gold = page.text, shown_gold(page.text)


class LinkedPlayer(Player):
    def __init__(self, chance, url, number, server, model=Model):
        super().__init__(chance, number)
        self.logd = Visitor(url)
        self.account = bridge_client.Account(server.pk, server.key, number, self.name, self.name)
        self.account.gold = self.account.goldaday = GOLD
        self.keep(self.send(*LOOK))
        self.model = model(player_with(self.account.cursor))

    @property
    def gold(self):
        return self.account.gold

    def act(self):
        self.find(self.chance.randint(-5, 5))
        super().act()

    def find(self, gold):
        """In the forest, where the house does not see it."""
        self.account.gold += gold
        self.gold_from_elsewhere += gold

    def look(self):
        """A long backlog comes in parts."""
        cursor = None
        while cursor != self.account.cursor:
            cursor = self.account.cursor
            super().look()

    def send(self, address, fields):
        for _try in range(TRIES_AT_THE_LIMIT):
            body, signature = self.account.request(address, fields)
            page = self.logd.open(bridge_client.PATH, body, {bridge_client.HEADER: signature})
            if page.status != 429:
                break
            time.sleep(0.1)
        assert page.status == 200, f"{page.status} for {address}: {page.text[:200]}"
        return self.account.read(signature, page.body, page.headers[bridge_client.HEADER])

    def html_of(self, reply):
        return reply["html"]

    def keep(self, reply):
        self.account.save(reply)
        self.html = reply["html"]
