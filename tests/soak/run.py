import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from io import StringIO

from django.core.management import CommandError, call_command
from django.db import connection

from tests.soak.players import LinkedPlayer, SitePlayer
from tests.support.linked import link_server

PLAYERS_OF_EACH_KIND = 3
KILLS_BETWEEN_AUDITS = 100


class Soak:
    """The seed fixes every player's choices and each kill's moment, but not who wins a race."""

    def __init__(self, install, seed):
        self.install, self.chance, self.kills = install, random.Random(seed), 0
        self.server = install.serve()
        url, logd, self.players = self.server.url, link_server(), []
        for number in range(1, PLAYERS_OF_EACH_KIND + 1):
            self.players.append(SitePlayer(random.Random(self.chance.random()), url, number))
            self.players.append(
                LinkedPlayer(random.Random(self.chance.random()), url, number, logd)
            )

    @property
    def totals(self):
        counts = sum((player.counts for player in self.players), Counter())
        return {
            "kills": self.kills,
            "actions": counts["actions"],
            "matches": sum(player.model.matches for player in self.players),
            "repeats": counts["repeat"],
            "races": counts["race"],
            "lost replies": counts["lost reply"],
        }

    def run(self, kills, actions, seconds):
        """Gives the totals after each kill, once the model has agreed with the house."""
        end = time.monotonic() + seconds
        while self.kills < kills and time.monotonic() < end:
            share = (actions - self.totals["actions"]) / (kills - self.kills)
            is_last = self.kills + 1 == kills
            self.play_and_kill(share if is_last else share * self.chance.uniform(0, 2), end)
            self.server = self.install.serve(port=self.server.port)
            for player in self.players:
                player.check()
            if self.kills % KILLS_BETWEEN_AUDITS == 0:
                audit()
            yield self.totals
        audit()

    def play_and_kill(self, actions, end):
        # Else this process would keep SQLite's shared memory alive, and spare it the recovery.
        connection.close()
        goal, is_killed = self.totals["actions"] + actions, threading.Event()

        def play(player):
            try:
                while not is_killed.is_set():
                    player.act()
            except (OSError, HTTPException):
                if not is_killed.is_set():
                    raise

        with ThreadPoolExecutor(len(self.players)) as pool:
            playing = [pool.submit(play, player) for player in self.players]
            try:
                while time.monotonic() < end and not any(player.done() for player in playing):
                    time.sleep(0.02)
                    if sum(player.counts["actions"] for player in self.players) >= goal:
                        break
            finally:
                is_killed.set()
                self.server.kill()
        assert "Traceback" not in self.server.output, self.server.output
        for player in playing:
            player.result()
        self.kills += 1


def audit():
    findings = StringIO()
    try:
        call_command("audit", stdout=findings)
    except CommandError as error:
        raise AssertionError(findings.getvalue()) from error
