"""What the house must hold for one player, given only what they sent and what was answered."""

import math
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

from wuerfelkrieg import dice
from wuerfelkrieg.models import Match
from wuerfelkrieg.rules import Tally, Verdict

STATES = {None: "open", Verdict.PLAYER: "won", Verdict.OPPONENT: "lost"}


def state_by_the_dice(match, word=""):
    rounds = [dice.throws(match.seed, word, n + 1) for n in range(len(match.rounds))]
    assert match.rounds == rounds, f"match {match.pk} broke the rules"
    assert not Tally.of(rounds[:-1]).winner, f"match {match.pk} went on after its end"
    return STATES[Tally.of(rounds).winner]


class Model:
    def __init__(self, player):
        self.player, self.won_in_all = player, 0
        self.last_closed = self.matches = 0
        self.is_restored = False
        # By the seal of an offer, and by match: what was sent, and what was answered.
        self.stakes_sent, self.stakes_answered = defaultdict(set), set()
        self.rounds_sent, self.rounds_answered = defaultdict(int), defaultdict(int)

    def sent(self, address, fields):
        if "hash" in fields:
            self.stakes_sent[fields["hash"]].add(fields["stake"])
        elif played := self._rounds_asked_for(address):
            self.rounds_sent[played[0]] = max(self.rounds_sent[played[0]], played[1])

    def answered(self, address, fields):
        if "hash" in fields:
            self.stakes_answered.add(fields["hash"])
        elif played := self._rounds_asked_for(address):
            # "To the end" does nothing if a roll got there first, so one round is all it proves.
            self.rounds_answered[played[0]] = max(self.rounds_answered[played[0]], played[2])

    def winnings_after_checking(self):
        """Fails if an answered move is missing, or one is there that nobody sent."""
        at_stake = 0
        stored = Match.objects.filter(player=self.player, pk__gt=self.last_closed).order_by("pk")
        for match in stored:
            assert not at_stake, f"match {match.pk} began while another was open"
            if self._check(match) == "open":
                at_stake = match.stake
            else:
                self.won_in_all += match.stake * {"won": 1, "lost": -1, "void": 0}[match.state]
                self.last_closed, self.matches = match.pk, self.matches + 1
        missing = self.stakes_answered - set(
            Match.objects.filter(seed_hash__in=self.stakes_answered).values_list(
                "seed_hash", flat=True
            )
        )
        assert not missing, f"answered stakes are gone: {missing}"
        gone = [match for match in self.rounds_answered if match > self.last_closed]
        assert not gone, f"matches with answered rolls are gone: {gone}"
        self.stakes_answered.clear()
        self.rounds_answered.clear()
        self.is_restored = False
        return self.won_in_all - at_stake

    def _check(self, match):
        rounds, state = match.rounds, state_by_the_dice(match)
        if match.state == "void":
            # A debt calls off a linked player's match in which no die has fallen.
            may_be_unpaid = self.player.is_linked and not rounds
            assert self.is_restored or may_be_unpaid, f"match {match.pk} was called off"
            self.rounds_answered.pop(match.pk, 0)
            return "void"
        assert match.state == state, f"match {match.pk} broke the rules"
        sent = self.stakes_sent[dice.seed_hash(match.seed)]
        assert match.stake in sent, f"nobody staked match {match.pk}"
        assert len(rounds) <= self.rounds_sent[match.pk], f"match {match.pk} rolled by itself"
        answered = self.rounds_answered.pop(match.pk, 0)
        assert len(rounds) >= answered, f"match {match.pk} lost an answered roll"
        return state

    def _rounds_asked_for(self, address):
        """The match, the last round that this click may play, and the first."""
        query = dict(parse_qsl(urlsplit(address).query))
        if "round" not in query:
            return None
        first = int(query["round"])
        return int(query["match"]), math.inf if query["op"] == "finish" else first, first
