"""Players who duel, and the admin who throws some of them out."""

import re
from collections import Counter, deque
from html import unescape
from itertools import cycle

from casino.accounts import ledger
from casino.accounts.models import Player as StoredPlayer
from tests.soak.duel_model import DragonKill
from tests.soak.players import BOARD, GOLD, LOOK, STAKES, LinkedPlayer, SitePlayer
from tests.support.forms import form_on
from tests.support.game import action_on, offer_on
from tests.support.players import make_player
from tests.support.visitors import Visitor

WISHES = {"take": 12, "decline": 1, "withdraw": 1}
FATES = {"none": 92, "dragon kill": 3, "rollback": 5}


class ThrownOut(Exception):
    pass


class Duellist:
    """Beside the manners of a `Player`. `rivals` are the names that they may challenge."""

    rivals = ()

    def answered(self, move, reply):
        self.model.shown(move[0], self.html_of(reply))

    def choose(self):
        if action_on(self.html):
            return super().choose()
        moves = {BOARD: 3, LOOK: 1}
        for address, op in re.findall(
            r'action="([^"]*op=(take|decline|withdraw)&[^"]+)"', self.html
        ):
            moves[unescape(address), ()] = WISHES[op]
        if offer := offer_on(self.html):
            fields = offer[1] | {"stake": self.chance.choice(STAKES)}
            if self.chance.random() < 0.4:
                fields["rival"] = self.chance.choice(self.rivals)
            moves[offer[0], tuple(fields.items())] = 4
        [(address, fields)] = self.chance.choices(list(moves), moves.values())
        return address, dict(fields)

    def check_winnings(self, expected):
        if self.model.is_thrown_out:
            stored = StoredPlayer.objects.get(pk=self.model.player.pk)
            won = ledger.total_of(stored) - (0 if stored.is_linked else GOLD)
        else:
            self.look()
            won = self.gold - self.gold_from_elsewhere
        assert won == expected, f"{self.name} has won {won} gold, not {expected}"


class SiteDuellist(Duellist, SitePlayer):
    def send(self, address, fields):
        page = super().send(address, fields)
        if self.model.is_thrown_out and "/login.php" in page.url:
            raise ThrownOut
        return page


class LinkedDuellist(Duellist, LinkedPlayer):
    """Their server now and then writes an old row back, and they now and then kill the dragon."""

    def __init__(self, *args):
        self.model, self.old_rows = None, deque(maxlen=8)
        super().__init__(*args)

    def act(self):
        [fate] = self.chance.choices(list(FATES), FATES.values())
        account = self.account
        if fate == "dragon kill":
            self.find(GOLD - account.gold)
            account.dragonkills += 1
            self.model.dragon_kills.append(DragonKill(self.position))
            self.old_rows.clear()
            self.counts[fate] += 1
        elif fate == "rollback" and self.old_rows:
            self.write_back(self.chance.choice(self.old_rows))
        self.old_rows.append(self.row)
        super().act()

    def send(self, address, fields):
        reply = super().send(address, fields)
        is_another_player = reply["cursor"][:32] != self.account.cursor[:32]
        if self.model and self.model.is_thrown_out and is_another_player:
            raise ThrownOut
        return reply

    def keep(self, reply):
        super().keep(reply)
        for kill in self.model.dragon_kills if self.model else ():
            if kill.after is None:
                kill.after = self.position

    def check_winnings(self, expected):
        super().check_winnings(expected)
        # The model has closed its books on what these rows lack.
        self.old_rows.clear()


class Admin:
    """Bans and deletes through the admin's own pages."""

    def __init__(self, url):
        self.browser, self.counts, self.tasks = Visitor(url), Counter(), deque()
        self.browser.log_in(make_player("Wirtin", is_admin=True).username)
        self.deeds = cycle(
            [("ban", SiteDuellist), ("delete", LinkedDuellist), ("delete", SiteDuellist)]
        )

    def pick(self, duellists, chance):
        deed, kind = next(self.deeds)
        present = [each for each in duellists if not each.model.is_thrown_out]
        victim = chance.choice([each for each in present if isinstance(each, kind)])
        victim.model.is_thrown_out = True
        self.tasks.append((deed, victim.model.player.pk))

    def work(self):
        """A task that the server's death cuts short stays, and is done again."""
        while self.tasks:
            deed, pk = self.tasks[0]
            address = f"admin/accounts/player/{pk}/{'change' if deed == 'ban' else 'delete'}/"
            page = self.browser.get(address)
            if not (deed == "delete" and page.status == 403):  # deleted already
                fields = form_on(page) | {"is_active": []}
                done = self.browser.post(address, fields, Referer=page.url)
                assert 'class="success"' in done.text, f"{done.status} for {address}"
            self.counts[deed] += 1
            self.tasks.popleft()
