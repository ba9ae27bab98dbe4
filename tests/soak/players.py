"""Players with a bad connection and restless fingers, on our site and on a LoGD server."""

import re
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor, wait
from copy import deepcopy
from dataclasses import replace

from tests.soak.model import Model
from tests.support import bridge_client
from tests.support.gamblers import seated
from tests.support.game import action_on, offer_on, shown_gold
from tests.support.linked import book, history_that_gets_lost, player_with, post
from tests.support.players import make_player
from tests.support.visitors import Visitor

GOLD = 10**7
GOLD_A_DAY = 250
MOST_DAYS_TO_PAY = 200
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
        self.look()
        expected = self.gold_from_elsewhere + self.model.winnings_after_checking()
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
        self.account.gold, self.account.goldaday = GOLD, GOLD_A_DAY
        self.keep(self.send(*LOOK))
        self.model = model(player_with(self.account.cursor))

    @property
    def gold(self):
        return self.account.gold

    def act(self):
        self.find(self.chance.randint(-5, 5))
        if self.chance.random() < 0.05:
            self.begin_a_day()
        super().act()

    @property
    def position(self):
        return int(self.account.cursor.split(".")[2])

    @property
    def row(self):
        return replace(self.account), self.gold_from_elsewhere

    def write_back(self, row):
        self.account, self.gold_from_elsewhere = replace(row[0]), row[1]
        self.counts["rollback"] += 1

    def begin_a_day(self):
        self.account.goldtoday = 0
        self.counts["new day"] += 1

    def answered(self, move, reply):
        # The limit may have refused the click, and a debt that it left holds up the dice.
        if not re.search("Daily limit|only just reached", reply["html"]):
            super().answered(move, reply)

    def get_corrected(self):
        """By more than a day can move, more often than not."""
        gold = self.chance.randint(-4 * GOLD_A_DAY, 4 * GOLD_A_DAY)
        book(self.model, gold)
        self.model.won_in_all += gold

    def play_past_the_backup(self):
        """Play inside a transaction that is rolled back. Return the rows that may come later.

        A row that has seen lost entries keeps what they brought, and skips the restore's refund.
        """
        self.get_corrected()
        model, older = deepcopy(self.model), self.row
        head = self.model.player.last_entry
        with history_that_gets_lost():
            for _click in range(self.chance.choice([1, 10])):
                if self.chance.random() < 0.2:
                    self.get_corrected()
                    self.begin_a_day()
                self.model.sent(*(move := self.choose()))
                self.keep(self._send_in_this_process(*move))
            winnings = self.model.winnings_after_checking()
        self.model = model
        return older, self.row, winnings if self.position > head else None

    def check_after_restore(self, older, newer, lost_winnings):
        if lost_winnings is not None:
            newer = newer[0], newer[1] + lost_winnings - self.model.winnings_after_checking()
        for row in self.chance.choice([(newer, older), (newer, older, newer)]):
            self.write_back(row)
            self.check()

    def _send_in_this_process(self, address, fields):
        body, signature = self.account.request(address, fields)
        response = post(body, signature)
        return self.account.read(signature, response.content, response[bridge_client.HEADER])

    def find(self, gold):
        """In the forest, where the house does not see it."""
        self.account.gold += gold
        self.gold_from_elsewhere += gold

    def look(self):
        """Day after day, until no remainder is left."""
        for _day in range(MOST_DAYS_TO_PAY):
            super().look()
            if self.account.cursor.count(".") == 2:
                return
            self.begin_a_day()
        raise AssertionError(f"{self.name} is never paid: {self.account.cursor}")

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
        assert abs(self.account.goldtoday) <= GOLD_A_DAY, "a reply has passed the daily limit"
        self.counts["remainder"] += self.account.cursor.count(".") == 3
        self.html = reply["html"]
