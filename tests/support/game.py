"""Matches whose course a test knows, because it chooses the seed."""

import re
from html import unescape
from itertools import count

from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import dice, duels, play, seeds
from wuerfelkrieg.models import Match, NextSeed, Table
from wuerfelkrieg.rules import Tally
from wuerfelkrieg.ui import flow
from wuerfelkrieg.ui.visit import Visit

_tried = count()


def course_of(seed, word=""):
    """A letter for each round: the Player's, the Opponent's, or Drawn."""
    rounds = []
    while not Tally.of(rounds).winner:
        rounds.append(dice.throws(seed, word, len(rounds) + 1))
    return "".join(played.verdict.name[0] for played in rounds)


def load_dice(player, course, word=""):
    """Make the player's next match take a course such as "PDOPP". Returns the seed's hash."""
    fresh = (f"{number:064x}" for number in _tried)
    seed = next(seed for seed in fresh if course_of(seed, word) == course)
    NextSeed.objects.update_or_create(player=player, defaults={"seed": seed})
    return dice.seed_hash(seed)


def table(slug="casino", **changes):
    if changes:
        Table.objects.filter(slug=slug).update(**changes)
    return Table.objects.get(slug=slug)


def start_match(player, stake=10, course=None, at="casino", word=""):
    seed_hash = load_dice(player, course, word) if course else seeds.next_hash(LedgerPurse(player))
    return play.stake(LedgerPurse(player), table(at), stake, seed_hash, word, f"{at}.php")


def click(player, **fields):
    """Send a form the way that every host does, and return the screen."""
    texts = {name: str(value) for name, value in fields.items()}
    return flow.respond(Visit(LedgerPurse(player), texts, may_act=True))


def click_stake(player, stake=10, at="casino", op="stake", **fields):
    seal = seeds.next_hash(LedgerPurse(player))
    return click(player, op=op, table=at, stake=stake, hash=seal, **fields)


def play_match(player, stake=10, course=None, at="casino", word=""):
    match = start_match(player, stake, course, at, word)
    play.roll(LedgerPurse(player), match, 1, to_the_end=True)
    return Match.objects.get(pk=match.pk)


def challenge(player, stake=100, course=None, rival=None, at="casino", words=("", "")):
    """The course is the taker's, if both use these lucky words."""
    purse = LedgerPurse(player)
    seal = load_dice(player, course, "+".join(words)) if course else seeds.next_hash(purse)
    return duels.challenge(purse, table(at), stake, seal, words[0], rival)


def take(player, duel, word=""):
    return duels.take(LedgerPurse(player), duels.with_players().get(pk=duel.pk), word, "casino.php")


def play_duel(challenger, taker, course, stake=100):
    duel = challenge(challenger, stake, course)
    play.roll(LedgerPurse(taker), take(taker, duel), 1, to_the_end=True)
    duel.refresh_from_db()
    return duel


def shown_gold(html):
    return int(re.search(r'data-gold="(\d+)"', html)[1])


def offer_on(html):
    """The address and hidden fields of the page's stake form, or None. Add `stake` to post it."""
    form = re.search(r'"wk-offer[^"]*" method="post" action="([^"]+)"(.*?)</form>', html, re.S)
    hidden = r'type="hidden" name="(hash|pays)" value="([^"]*)"'
    return form and (unescape(form[1]), dict(re.findall(hidden, form[2])))


def action_on(html, op="roll"):
    """The address of the page's "roll" or "finish" button, or None."""
    found = re.search(rf'action="(wuerfelkrieg\.php\?op={op}&[^"]+)"', html)
    return found and unescape(found[1])
