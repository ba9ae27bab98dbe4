"""Throws a finished match again, from its seed and word."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from casino import quick
from casino.fragments import render, render_once
from wuerfelkrieg import dice, typed
from wuerfelkrieg.addresses import address
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.page import Inquiry, Visit
from wuerfelkrieg.records.pages.reading import Reading, listed
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.rules import Round, Tally

SEED_LENGTH = 64
# What was refused comes back to be mended, within reason.
LONGEST_ECHO = 200


def read(visit: Visit, table: Table) -> Reading:
    if "match" in visit.fields:
        return _own_match(visit, table)
    if "seed" not in visit.fields:
        return _drawn(table)
    seed, word = visit.fields["seed"], visit.fields.get("word", "")
    try:
        return _typed_match(visit, table, _seed(seed), typed.lucky_word(word))
    except Refusal as refusal:
        form = _drawn(table, seed=seed[:LONGEST_ECHO], word=word[:LONGEST_ECHO])
        return replace(form, notice=str(refusal))


def _own_match(visit: Visit, table: Table) -> Reading:
    number = visit.number("match")
    match = _finished(visit, pk=number) if number else None
    if match is None:
        notice = _("You have no match with that number.")
        return replace(_drawn(table), notice=notice, is_not_found=True)
    return replace(_thrown_again(table, match.seed, match.word, match), query={"match": match.pk})


def _typed_match(visit: Visit, table: Table, seed: str, word: str) -> Reading:
    if _finished(visit, seed_hash=seed):
        raise Refusal(_("That is the seal of one of your matches. Enter its seed instead."))
    match = _finished(visit, seed_hash=dice.seed_hash(seed))
    notice = ""
    if match and match.word != word:
        match = None
        notice = _("You played this seed with another lucky word, so these are other dice.")
    reading = _thrown_again(table, seed, word, match)
    return replace(reading, query={"seed": seed, "word": word}, notice=notice)


def _finished(visit: Visit, **equal: str | int) -> Match | None:
    """Only ever the visitor's own, so that the page tells nothing of anybody else."""
    match = quick.get(Match, for_update=False, player_id=visit.purse.player.pk, **equal)
    return match if match and not match.is_open else None


def _seed(text: str) -> str:
    seed = tidy(text).replace(" ", "").lower()
    if stray := re.search("[^0-9a-f]", seed):
        message = _("A seed holds only 0 to 9 and a to f, and no “%(character)s”.")
        raise Refusal(message % {"character": stray[0]})
    if len(seed) != SEED_LENGTH:
        message = _("A seed has %(due)d characters, and this one has %(found)d.")
        raise Refusal(message % {"due": SEED_LENGTH, "found": len(seed)})
    return seed


def _thrown_again(table: Table, seed: str, word: str, match: Match | None) -> Reading:
    rounds: list[Round] = []
    while not Tally.of(rounds).winner:
        rounds.append(dice.throws(seed, word, len(rounds) + 1))
    was_cut_short = bool(match and match.state in (Match.State.FORFEITED, Match.State.VOID))
    if match and was_cut_short:
        rounds = rounds[: len(match.rounds)]
    seal = dice.seed_hash(seed)
    return _drawn(
        table,
        seed=seed,
        word=word,
        seal=seal,
        rounds=listed(rounds, match.opponent if match else table.opponent),
        tally=Tally.of(rounds),
        match=match,
        was_cut_short=was_cut_short,
        seal_holds=match and match.seed_hash == seal,
        dice_hold=match and match.rounds == rounds,
    )


def _drawn(table: Table, **context: object) -> Reading:
    fields = render("wuerfelkrieg/records/check_fields.html", **context)
    return Reading(
        render("wuerfelkrieg/records/check.html", **context),
        inquiry=Inquiry(address(op="check", table=table.slug), fields),
        details=render_once("wuerfelkrieg/records/method.html"),
    )
