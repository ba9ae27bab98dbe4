"""Random play through the real pages, against a model that shares no code with the game."""

import hmac
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count

import pytest
from django.db import transaction
from django.db.models import F
from django.test import Client
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from casino.accounts import ledger
from casino.accounts.models import Player
from tests.support.game import shown_gold, table
from tests.support.players import correct, make_player
from wuerfelkrieg import seeds
from wuerfelkrieg.dice import seed_hash
from wuerfelkrieg.models import Match, NextSeed

STAKES = [5, 10, 250, 500]


def lead_in_round(seed, word, number):
    stream = hmac.digest(seed.encode(), f"{word}:{number}:0".encode(), "sha256")
    dice = [byte % 6 for byte in stream if byte < 252]
    pairs = list(zip(sorted(dice[:3]), sorted(dice[3:6]), strict=True))
    return sum(mine > theirs for mine, theirs in pairs) - sum(
        mine < theirs for mine, theirs in pairs
    )


@dataclass
class Bet:
    seed: str
    word: str
    prize: int
    leads: list = field(default_factory=list)


@dataclass
class Model:
    gold: int = 500
    bet: Bet | None = None
    stakes: tuple = (10, 50, 100, 250, 500, 1000)
    percent: int = 200
    is_open: bool = True
    was_helped_today: bool = False

    def stake(self, amount, seed, word):
        is_taken = not self.bet and self.is_open and amount in self.stakes and amount <= self.gold
        if is_taken:
            self.gold -= amount
            self.bet = Bet(seed, word, amount * self.percent // 100)
        return is_taken

    def roll(self):
        bet = self.bet
        bet.leads.append(lead_in_round(bet.seed, bet.word, len(bet.leads) + 1))
        if sum(lead > 0 for lead in bet.leads) == 3:
            self.gold, self.bet = self.gold + bet.prize, None
        elif sum(lead < 0 for lead in bet.leads) == 3:
            self.bet = None

    def top_up(self):
        if self.gold < 10 and not self.bet and not self.was_helped_today:
            self.gold, self.was_helped_today = 100, True


class Evening(RuleBasedStateMachine):
    def __init__(self, audit, monkeypatch):
        super().__init__()
        self.start, self.monkeypatch = transaction.savepoint(), monkeypatch
        self.audit, self.model, self.player, self.done = audit, Model(), make_player(), []
        self.client = Client()
        self.client.force_login(self.player, "casino.accounts.backends.PlayerBackend")

    @initialize(first_seed=st.integers(0, 10**6))
    def sit_down(self, first_seed):
        """The seeds are part of the example, so that a failure repeats."""
        numbers = count(first_seed)
        self.monkeypatch.setattr(seeds, "new_seed", lambda: f"{next(numbers):064x}")
        self.client.get("/wuerfelkrieg.php")

    def click(self, **fields):
        response = self.client.post("/wuerfelkrieg.php", fields, follow=True)
        assert shown_gold(response.text) == self.model.gold

    @rule(amount=st.sampled_from(STAKES), word=st.sampled_from(["", "Glück"]))
    def stake(self, amount, word):
        seed = NextSeed.objects.get().seed
        fields = {"op": "stake", "stake": amount, "hash": seed_hash(seed), "word": word}
        if self.model.stake(amount, seed, word):
            self.done.append(fields)
        self.click(**fields)

    @precondition(lambda self: self.model.bet)
    @rule(op=st.sampled_from(["roll", "finish"]))
    def roll(self, op):
        number = len(self.model.bet.leads) + 1
        self.done.append({"op": op, "match": Match.objects.latest("pk").pk, "round": number})
        self.model.roll()
        while op == "finish" and self.model.bet:
            self.model.roll()
        self.click(**self.done[-1])

    @rule(amount=st.sampled_from(STAKES))
    def play_a_whole_match(self, amount):
        """Single clicks alone would seldom get as far as a payout."""
        self.stake(amount, "")
        while self.model.bet:
            self.roll("roll")

    @precondition(lambda self: self.done)
    @rule(back=st.integers(1, 5))
    def repeat_an_earlier_click(self, back):
        self.click(**self.done[-back:][0])

    @rule(next_day=st.booleans())
    def top_up(self, next_day):
        if next_day:
            Player.objects.update(topped_up_on=F("topped_up_on") - timedelta(days=1))
            self.model.was_helped_today = False
        self.model.top_up()
        self.client.post("/topup.php")

    @rule(gold=st.sampled_from([0, 9, 260, 2000]))
    def admin_corrects_the_purse(self, gold):
        correct(self.player, gold - self.model.gold)
        self.model.gold = gold

    @rule(
        dropped=st.sampled_from(STAKES),
        percent=st.sampled_from([100, 195, 300]),
        is_open=st.sampled_from([True, True, True, False]),
    )
    def admin_changes_the_table(self, dropped, percent, is_open):
        stakes = tuple(stake for stake in STAKES if stake != dropped)
        self.model.stakes, self.model.percent, self.model.is_open = stakes, percent, is_open
        table(stakes=" ".join(map(str, stakes)), payout_percent=percent, is_open=is_open)

    @invariant()
    def the_purse_and_the_match_are_the_models(self):
        assert Player.objects.get().gold == self.model.gold
        rounds = [len(match.rounds) for match in Match.objects.filter(state="open")]
        assert rounds == ([len(self.model.bet.leads)] if self.model.bet else [])

    def teardown(self):
        mismatches = self.audit()
        transaction.savepoint_rollback(self.start)
        self.check_books(mismatches)

    def check_books(self, mismatches):
        assert mismatches == []


def run(machine):
    quick = settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=quick)


@pytest.mark.django_db
@pytest.mark.slow
def test_stakes_rolls_repeats_top_ups_and_admin_changes_follow_the_model(audit, monkeypatch):
    run(lambda: Evening(audit, monkeypatch))


@pytest.mark.slow
@pytest.mark.one_database
@pytest.mark.django_db
def test_the_model_and_the_audit_both_catch_a_payout_of_one_coin_too_many(audit, monkeypatch):
    book, named = ledger.book, []

    def generous(player, kind, amount, **details):
        return book(player, kind, amount + (kind == "payout"), **details)

    monkeypatch.setattr(ledger, "book", generous)
    monkeypatch.setattr(Evening, "check_books", lambda self, mismatches: named.extend(mismatches))
    with pytest.raises(AssertionError, match=r"shown_gold"):
        run(lambda: Evening(audit, monkeypatch))
    assert "a payout of" in named[0]
