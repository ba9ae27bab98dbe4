"""Players with a bad connection and restless fingers, on our site and on a LoGD server."""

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
MANNERS = {"plain": 70, "repeat": 10, "race": 10, "lost reply": 10}
LOOK = ("wuerfelkrieg.php", {})


class Player:
    """A subclass can `send` a click, and `keep` its reply."""

    def __init__(self, chance):
        self.chance, self.counts = chance, Counter()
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
        self.model.answered(*moves[kept])
        if manner != "lost reply":
            self.keep(replies[kept])

    def choose(self):
        if action := action_on(self.html, "finish" if self.chance.random() < 0.1 else "roll"):
            return action, {}
        if offer := offer_on(self.html):
            return offer[0], offer[1] | {"stake": self.chance.choice(STAKES)}
        return LOOK

    def check(self):
        """Before they play on, because a lost roll would fall the same way again."""
        expected = self.model.gold_after_checking_matches()
        self.keep(self.send(*LOOK))
        assert self.gold == expected, f"{self.model.player} has {self.gold} gold, not {expected}"


class SitePlayer(Player):
    def __init__(self, chance, url, number):
        super().__init__(chance)
        self.model = Model(make_player(f"Gast {number}", gold=GOLD), GOLD)
        self.gambler = seated(url, self.model.player)
        self.keep(self.gambler.page)

    def send(self, address, fields):
        is_look = (address, fields) == LOOK
        page = self.gambler.get(address) if is_look else self.gambler.send(address, fields)
        assert page.status == 200, f"{page.status} for {address}"
        return page

    def keep(self, page):
        self.html, self.gold = page.text, shown_gold(page.text)


class LinkedPlayer(Player):
    def __init__(self, chance, url, number, server):
        super().__init__(chance)
        self.logd = Visitor(url)
        self.account = bridge_client.Account(server.pk, server.key, number, f"Gast{number}")
        self.account.gold = GOLD
        self.keep(self.send(*LOOK))
        self.model = Model(player_with(self.account.cursor), GOLD)

    @property
    def gold(self):
        return self.account.gold

    def act(self):
        found_in_the_forest = self.chance.randint(-5, 5)
        self.account.gold += found_in_the_forest
        self.model.gold_between_matches += found_in_the_forest
        super().act()

    def send(self, address, fields):
        body, signature = self.account.request(address, fields)
        page = self.logd.open(bridge_client.PATH, body, {bridge_client.HEADER: signature})
        assert page.status == 200, f"{page.status} for {address}: {page.text[:200]}"
        return self.account.read(signature, page.body, page.headers[bridge_client.HEADER])

    def keep(self, reply):
        self.account.save(reply)
        self.html = reply["html"]
