import random
import threading
import time
from collections import Counter, deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from io import StringIO
from itertools import count

from django.core.management import CommandError, call_command
from django.db import connection

from casino.dicehall.models import tables_of
from tests.soak.duel_model import DuelModel
from tests.soak.duellists import Admin, LinkedDuellist, SiteDuellist, ThrownOut
from tests.soak.players import LOOK, LinkedPlayer, SitePlayer
from tests.support.linked import link_server

PLAYERS_OF_EACH_KIND = 2
DUELLISTS_OF_EACH_KIND = 4
THROWN_OUT_BETWEEN_KILLS = 2
KILLS_BETWEEN_AUDITS = 25
KILLS_BETWEEN_RESTORES = 2


class Soak:
    """The seed fixes every player's choices and each kill's moment, but not who wins a race."""

    def __init__(self, install, seed):
        self.install, self.chance, self.kills = install, random.Random(seed), 0
        self.restores = 0
        self.server, self.logd, self.numbers = install.serve(), link_server(), count(1)
        tables_of(self.logd).update(allows_duels=True)
        self.admin, self.duel_model = Admin(self.server.url), DuelModel()
        self.players, self.duellists, self.counts_of_the_gone = [], [], Counter()
        for _ in range(PLAYERS_OF_EACH_KIND):
            self.players += [self.seat(SitePlayer), self.seat(LinkedPlayer, self.logd)]
        self.fill_the_duellists_seats()

    def seat(self, kind, *more):
        return kind(random.Random(self.chance.random()), self.server.url, next(self.numbers), *more)

    def fill_the_duellists_seats(self):
        for kind, server in [(SiteDuellist, ()), (LinkedDuellist, (self.logd,))]:
            circle = [each for each in self.duellists if isinstance(each, kind)]
            while len(circle) < DUELLISTS_OF_EACH_KIND:
                circle.append(self.seat(kind, *server, self.duel_model.admit))
                self.duellists.append(circle[-1])
            for each in circle:
                each.rivals = [other.name for other in circle if other is not each]

    @property
    def actions(self):
        present = sum(player.counts["actions"] for player in self.players + self.duellists)
        return present + self.counts_of_the_gone["actions"]

    @property
    def totals(self):
        everybody = [*self.players, *self.duellists, self.admin]
        counts = sum((each.counts for each in everybody), self.counts_of_the_gone)
        return {
            "kills": self.kills,
            "actions": counts["actions"],
            "matches": sum(player.model.matches for player in self.players),
            "duels": self.duel_model.duels_played,
            "repeats": counts["repeat"],
            "races": counts["race"],
            "lost replies": counts["lost reply"],
            "dragon kills": counts["dragon kill"],
            "rolled-back rows": counts["rollback"],
            "new days": counts["new day"],
            "remainders": counts["remainder"],
            "restores": self.restores,
            "bans": counts["ban"],
            "deletions": counts["delete"],
        }

    def run(self, kills, actions, seconds):
        """Gives the totals after each kill, once the model has agreed with the house."""
        end = time.monotonic() + seconds
        while self.kills < kills and time.monotonic() < end:
            share = (actions - self.actions) / (kills - self.kills)
            is_last = self.kills + 1 == kills
            self.play_and_kill(share if is_last else share * self.chance.uniform(0, 2), end)
            self.server = self.install.serve(port=self.server.port)
            self.admin.work()
            for player in self.players:
                player.check()
            self.check_duellists()
            if self.kills % KILLS_BETWEEN_RESTORES == 0:
                self.restore()
            self.fill_the_duellists_seats()
            if self.kills % KILLS_BETWEEN_AUDITS == 0:
                audit()
            yield self.totals
        audit()

    def restore(self):
        """Lose what the linked players do next. All others are away, and get their refunds."""
        linked = [each for each in self.players if isinstance(each, LinkedPlayer)]
        rows = {each: each.play_past_the_backup() for each in linked}
        call_command("after_restore", stdout=StringIO())
        self.restores += 1
        for each in self.players + self.duellists:
            each.model.is_restored = True
            each.history = deque([LOOK], each.history.maxlen)
        for each in self.players:
            each.check_after_restore(*rows[each]) if each in rows else each.check()
        self.check_duellists()

    def check_duellists(self):
        staying = [each for each in self.duellists if not each.model.is_thrown_out]
        # A dragon kill that the house hears of only now moves other players' gold too.
        for each in staying:
            each.look()
        winnings = self.duel_model.winnings_after_checking()
        for each in self.duellists:
            each.check_winnings(winnings[each.model.player.pk])
            if each not in staying:
                self.counts_of_the_gone += each.counts
                del self.duel_model.diaries[each.model.player.pk]
        self.duellists = staying

    def play_and_kill(self, actions, end):
        # Else this process would keep SQLite's shared memory alive, and spare it the recovery.
        connection.close()
        start, is_killed = self.actions, threading.Event()
        moments = [self.chance.uniform(0.3, 1) for _ in range(THROWN_OUT_BETWEEN_KILLS)]

        def until_killed(act):
            try:
                with suppress(ThrownOut):
                    while not is_killed.is_set():
                        act()
                is_killed.wait()
            except (OSError, HTTPException):
                if not is_killed.is_set():
                    raise

        def administer():
            self.admin.work()
            time.sleep(0.02)

        acts = [administer, *(player.act for player in self.players + self.duellists)]
        with ThreadPoolExecutor(len(acts)) as pool:
            acting = [pool.submit(until_killed, act) for act in acts]
            try:
                while time.monotonic() < end and not any(each.done() for each in acting):
                    time.sleep(0.02)
                    done = self.actions - start
                    while moments and done >= min(moments) * actions:
                        moments.remove(min(moments))
                        self.admin.pick(self.duellists, self.chance)
                    if done >= actions:
                        break
            finally:
                is_killed.set()
                self.server.kill()
        log = self.server.output
        assert "Traceback" not in log, log
        assert "Deadlock" not in log.title(), log
        for each in acting:
            each.result()
        self.kills += 1


def audit():
    findings = StringIO()
    try:
        call_command("audit", stdout=findings)
    except CommandError as error:
        raise AssertionError(findings.getvalue()) from error
