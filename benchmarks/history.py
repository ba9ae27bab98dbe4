"""A made-up year of play, for `scale.py`. The gold adds up; the dice do not follow the seeds."""

import random
from collections import defaultdict
from datetime import timedelta
from itertools import count, islice
from typing import Any

from django.utils import timezone

from casino.accounts.models import Entry, Player
from casino.accounts.players import create_player
from casino.bridge.models import Identity, Server
from casino.dicehall.models import tables_of
from casino.places.models import BigWin
from wuerfelkrieg import dice
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.models.match import as_digits
from wuerfelkrieg.records import recount
from wuerfelkrieg.rules import Round, Tally, Verdict

MATCHES_A_PLAYER = 10
# The regular, whose pages are timed, plays one match in a hundred.
REGULARS_SHARE = 0.01
DUELS_SHARE = 0.05
CHALLENGES_SHARE = 0.001
START_GOLD = 10**6
BATCH = 5000


def fill(matches: int) -> tuple[Player, Player]:
    """Returns the regular and an admin. Every fifth player is a linked one."""
    luck, server = random.Random(1), Server.objects.earliest("pk")
    players = Player.objects.bulk_create(
        Player(username=f"guest{n}", login_key=f"guest{n}", gold=None if n % 5 == 4 else 0)
        for n in range(matches // MATCHES_A_PLAYER)
    )
    linked = [player for player in players if player.is_linked]
    Identity.objects.bulk_create(Identity(player=p, server=server, acctid=p.pk) for p in linked)
    year = Year(luck, matches, server)

    def anybody() -> Player:
        return players[0] if luck.random() < REGULARS_SHARE else luck.choice(players)

    for player in players:
        year.book(player, Entry.Kind.START, 0 if player.is_linked else START_GOLD)
    turns = iter(range(1, matches + 1))
    while batch := list(islice(turns, BATCH)):
        for number in batch:
            player, other = anybody(), anybody()
            can_meet = player != other and not (player.is_linked or other.is_linked)
            year.play(number, player, other if can_meet and luck.random() < DUELS_SHARE else None)
        year.store()
    for player in luck.sample(players[::5], int(matches * CHALLENGES_SHARE)):
        year.challenge(player, year.tables[0], 10, Duel.State.OFFERED)
    year.store()
    Player.objects.bulk_update(players, ["gold", "last_entry"], batch_size=200)
    recount.rewrite()
    return players[0], create_player("admin", None, is_admin=True)


class Year:
    def __init__(self, luck: random.Random, matches: int, server: Server) -> None:
        self.luck, self.step = luck, timedelta(days=365) / matches
        self.now = timezone.now() - timedelta(days=365)
        self.tables = [*tables_of(None), *tables_of(server)]
        self.courses = [_course(f"{number:064x}") for number in range(500)]
        self.duels = count(1)
        self.totals: dict[int, int] = defaultdict(int)
        self.rows: dict[Any, list[Any]] = defaultdict(list)

    def book(self, player: Player, kind: Entry.Kind, amount: int, reference: str = "") -> int:
        player.last_entry += 1
        total = self.totals[player.pk] = self.totals[player.pk] + amount
        player.gold = None if player.is_linked else total
        figures = {"number": player.last_entry, "amount": amount, "total": total}
        entry = Entry(player=player, kind=kind, reference=reference, made_at=self.now, **figures)
        self.rows[Entry].append(entry)
        return player.last_entry

    def challenge(self, player: Player, table: Table, stake: int, state: Duel.State) -> Duel:
        duel = Duel(pk=next(self.duels), challenger=player, table=table, circle=0, state=state)
        duel.stake, duel.payout, duel.seed = stake, 2 * stake, f"{duel.pk:d>64}"
        duel.seed_hash, duel.opened_at, duel.moved_at = dice.seed_hash(duel.seed), *[self.now] * 2
        duel.stake_entry = self.book(player, Entry.Kind.STAKE, -stake, duel.reference)
        self.rows[Duel].append(duel)
        return duel

    def play(self, number: int, player: Player, challenger: Player | None) -> None:
        self.now += self.step
        table = self.tables[-1] if player.is_linked else self.luck.choice(self.tables[:-1])
        throws, has_won = self.luck.choice(self.courses)
        stake, seed = self.luck.choice([10, 50, 250]), f"{number:064x}"
        match = Match(pk=number, player=player, table=table, stake=stake, payout=2 * stake)
        match.seed, match.seed_hash, match.throws = seed, dice.seed_hash(seed), throws
        match.opponent, match.way_back = table.opponent, "casino.php"
        match.opened_at = match.closed_at = self.now
        match.state = Match.State.WON if has_won else Match.State.LOST
        match.stake_entry = self.book(player, Entry.Kind.STAKE, -stake, match.reference)
        if has_won:
            match.closing_entry = self.book(player, Entry.Kind.PAYOUT, 2 * stake, match.reference)
        if challenger:
            duel = match.duel = self.challenge(challenger, table, stake, Duel.State.PLAYED)
            duel.rival, duel.challenger_won = player, not has_won
            if due := duel.due_to_challenger:
                duel.closing_entry = self.book(challenger, Entry.Kind.PAYOUT, due, duel.reference)
        elif table.is_big_win(match.winnings) and not player.is_linked:
            self.rows[BigWin].append(BigWin(player=player, game="Würfelkrieg", winnings=stake))
        self.rows[Match].append(match)

    def store(self) -> None:
        for model in (Duel, Match, Entry, BigWin):
            model.objects.bulk_create(self.rows.pop(model, []))


def _course(seed: str) -> tuple[str, bool]:
    rounds: list[Round] = []
    while not (winner := Tally.of(rounds).winner):
        rounds.append(dice.throws(seed, "", len(rounds) + 1))
    return as_digits(rounds), winner is Verdict.PLAYER
