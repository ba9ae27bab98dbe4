"""What the house must hold for those who duel, given their clicks, the seeds and their fates.

It takes no amount from the ledger but forfeits, and each of those must follow from a dragon kill.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit

from django.db.models import Q, Sum

from casino.accounts.models import Entry
from tests.soak.model import state_by_the_dice
from tests.support.game import action_on
from wuerfelkrieg import dice
from wuerfelkrieg.models import Duel, Match

TIMES_THE_STAKE_PAID = {"open": 0, "lost": 0, "forfeited": 0, "void": 1, "won": 2}
FOR_THE_CHALLENGER = {"open": "open", "lost": "won", "void": "void", "won": "lost"}


def query_of(address):
    return dict(parse_qsl(urlsplit(address).query))


@dataclass
class DragonKill:
    """The account's cursor at the kill, and in the first reply that it saved afterwards."""

    before: int
    after: int | None = None


class Diary:
    """What one player sent, what they were shown, and what befell them since the last check."""

    def __init__(self, player):
        self.player, self.won_in_all, self.last_entry = player, 0, 0
        self.clicks, self.wagers, self.rounds_sent = set(), set(), Counter()
        self.rounds_shown, self.ends_shown, self.duels_shown = Counter(), set(), set()
        self.dragon_kills, self.is_thrown_out, self.is_restored = [], False, False

    @property
    def is_disturbed(self):
        return self.is_thrown_out or self.is_restored or bool(self.dragon_kills)

    def sent(self, address, fields):
        query = query_of(address)
        op = query.get("op")
        if "hash" in fields:
            self.wagers.add((op, fields["hash"], fields["stake"]))
            self.clicks.add((op, fields["stake"]))
        elif "duel" in query:
            self.clicks.add((op, int(query["duel"])))
        elif "round" in query:
            match, last = int(query["match"]), 999 if op == "finish" else int(query["round"])
            self.rounds_sent[match] = max(self.rounds_sent[match], last)

    def shown(self, address, html):
        """A click may be refused for many reasons, so only its reply proves anything."""
        self.duels_shown.update(map(int, re.findall(r"op=withdraw[^\"]*duel=(\d+)", html)))
        if roll := action_on(html):
            match, played = int(query_of(roll)["match"]), int(query_of(roll)["round"]) - 1
            self.rounds_shown[match] = max(self.rounds_shown[match], played)
        elif "round" in query_of(address) and 'class="wk-outcome' in html:
            self.ends_shown.add(int(query_of(address)["match"]))


class DuelModel:
    def __init__(self):
        self.diaries, self.duels_played = {}, 0
        self.unsettled = {Match: Q(pk__gt=0), Duel: Q(pk__gt=0)}

    def admit(self, player):
        self.diaries[player.pk] = Diary(player)
        return self.diaries[player.pk]

    def winnings_after_checking(self):
        """By player. Fails if a move is missing, or one is there that nothing accounts for."""
        matches = self._news(Match, player__in=self.diaries)
        duels = self._news(Duel, challenger__in=self.diaries)
        match_of = {match.duel_id: match for match in matches}
        held, from_duels = Counter(), defaultdict(list)
        sides = [(match.player_id, match, self._check_match(match)) for match in matches]
        sides += [(d.challenger_id, d, self._check_duel(d, match_of.get(d.pk))) for d in duels]
        for player, row, state in sides:
            paid = row.stake * TIMES_THE_STAKE_PAID[state]
            if state == "open":
                held[player] += row.stake
                self.unsettled[type(row)] |= Q(pk=row.pk)
            else:
                self.diaries[player].won_in_all += paid - row.stake
            if paid and isinstance(row, Duel):
                from_duels[player].append((row, paid))
        for player, diary in self.diaries.items():
            self._check_what_was_shown(diary)
            diary.won_in_all -= self._check_forfeits(diary, from_duels[player])
            diary.dragon_kills.clear()
        for diary in self.diaries.values():
            diary.is_restored = False
        return {player: diary.won_in_all - held[player] for player, diary in self.diaries.items()}

    def _news(self, model, **whose):
        rows = list(model.objects.filter(self.unsettled[model], **whose))
        newest = model.objects.order_by("pk").last()
        self.unsettled[model] = Q(pk__gt=newest.pk if newest else 0)
        return rows

    def _check_match(self, match):
        diary, duel = self.diaries[match.player_id], match.duel
        is_disturbed = diary.is_disturbed or (duel and self._is_disturbed(duel))
        state = state_by_the_dice(match, "+" if duel else "")
        if not duel:
            wager = ("stake", dice.seed_hash(match.seed), match.stake)
            assert wager in diary.wagers, f"nobody staked {match}"
        is_rolled_by_hand = len(match.rounds) <= diary.rounds_sent[match.pk]
        assert is_rolled_by_hand or is_disturbed, f"{match} rolled by itself"
        if match.state == "void":
            # A linked player's stake may also have been held back by the daily limit.
            assert is_disturbed or diary.player.is_linked, f"{match} was called off for no reason"
            assert diary.is_restored or not match.rounds, f"{match} was called off in mid-play"
        elif match.state == "forfeited":
            assert diary.dragon_kills, f"{match} was forfeited without a dragon kill"
            assert not duel, f"{match} is a duel's, and was forfeited"
        else:
            assert match.state == state, f"{match} is {match.state} against its dice"
        return match.state

    def _check_duel(self, duel, match):
        """Its state for the challenger, in the words of a match."""
        challenger, rival = self.diaries[duel.challenger_id], self.diaries.get(duel.rival_id)
        wager = ("challenge", dice.seed_hash(duel.seed), duel.stake)
        assert wager in challenger.wagers, f"nobody staked {duel}"
        if duel.state in Duel.LIVE:
            is_left = challenger.is_thrown_out or (rival and rival.is_thrown_out)
            assert not is_left, f"{duel} outlives a ban or a deletion"
        if match:
            # A challenge that crosses another takes it.
            asked = {("take", duel.pk), ("challenge", duel.stake)} & rival.clicks
            assert asked, f"nobody took {duel}"
            terms = (duel.rival_id, duel.stake, duel.seed)
            assert (match.player_id, match.stake, match.seed) == terms, f"{duel} changed its terms"
            self.duels_played += match.state in ("won", "lost")
            return FOR_THE_CHALLENGER[match.state]
        if duel.state in Duel.WAITING:
            return "open"
        has_cause = {
            "withdrawn": ("withdraw", duel.pk) in challenger.clicks,
            "declined": rival and ("decline", duel.pk) in rival.clicks,
            "void": self._is_disturbed(duel) or challenger.player.is_linked,
        }
        assert has_cause.get(duel.state), f"{duel} is {duel.state} for no reason"
        return "void"

    def _is_disturbed(self, duel):
        sides = map(self.diaries.get, (duel.challenger_id, duel.rival_id))
        return any(side and side.is_disturbed for side in sides)

    def _check_what_was_shown(self, diary):
        matches = Match.objects.in_bulk([*diary.rounds_shown, *diary.ends_shown])
        for pk, rounds in diary.rounds_shown.items():
            assert pk in matches, f"match {pk} was shown, and is gone"
            assert len(matches[pk].rounds) >= rounds, f"match {pk} lost an answered roll"
        assert not any(matches[pk].is_open for pk in diary.ends_shown), "an answered end is gone"
        gone = diary.duels_shown - set(Duel.objects.in_bulk(diary.duels_shown))
        assert not gone, f"challenges that were shown are gone: {gone}"
        for shown in (diary.rounds_shown, diary.ends_shown, diary.duels_shown):
            shown.clear()

    def _check_forfeits(self, diary, from_duels):
        """A kill costs what the player's own challenges have brought since the cursor."""
        entries = Entry.objects.filter(player=diary.player, number__gt=diary.last_entry)
        forfeits = entries.filter(kind=Entry.Kind.FORFEIT).values_list("reference").order_by()
        taken = dict(forfeits.annotate(gold=-Sum("amount")))
        diary.last_entry += entries.count()
        in_all = sum(taken.values())
        for row, paid in from_duels:
            may_cost = {0}
            for kill in diary.dragon_kills:
                if row.stake_entry <= kill.before < row.closing_entry:
                    may_cost.add(paid)
                    # A thrown-out player may never have told of the kill.
                    if kill.after is not None:
                        may_cost.discard(0)
                elif kill.before < row.stake_entry <= (kill.after or row.stake_entry):
                    may_cost.add(paid - row.stake)
            gold = taken.pop(row.reference, 0)
            assert gold in may_cost, f"{row} forfeited {gold} gold, not one of {may_cost}"
        assert not taken, f"{diary.player} forfeited gold that no duel had paid: {taken}"
        return in_all
