"""The page that throws a finished match again, from its seed and word."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from wuerfelkrieg import dice, typed
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.records.screens.building import page
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

SEED_LENGTH = 64


def check_dice(visit: Visit, table: Table) -> Screen:
    """Throw a finished match again. The click names its number, or posts its seed and word."""
    form = page("check", table, match=None, seed=visit.text("seed"), word=visit.text("word"))
    if "match" in visit.fields:
        if match := visit.finished_match(pk=visit.number("match")):
            return _thrown_again(visit, table, match)
        return replace(form, notice=_("You have no match with that number."), is_not_found=True)
    if "seed" not in visit.fields:
        return form
    try:
        return _thrown_again(visit, table, _typed_match(visit))
    except Refusal as refusal:
        return replace(form, notice=str(refusal))


def _typed_match(visit: Visit) -> Match:
    seed = _seed(visit.fields["seed"])
    word = typed.lucky_word(visit.fields.get("word", ""), typed.LONGEST_DUEL_WORD)
    if visit.finished_match(seed_hash=seed):
        raise Refusal(_("That is the seal of one of your matches. Enter its seed instead."))
    if not (match := visit.finished_match(seed_hash=dice.seed_hash(seed))):
        raise Refusal(_("That seed belongs to none of your matches. Is there a slip in it?"))
    if match.word != word and match.duel_id:
        message = _("A duel joins both lucky words with a plus. Enter “%(word)s”.")
        raise Refusal(message % {"word": match.word})
    if match.word != word:
        raise Refusal(_("You played this seed with another lucky word."))
    return match


def _seed(text: str) -> str:
    seed = tidy(typed.limited(text)).replace(" ", "").lower()
    if stray := re.search("[^0-9a-f]", seed):
        message = _("A seed holds only 0 to 9 and a to f, and no “%(character)s”.")
        raise Refusal(message % {"character": stray[0]})
    if len(seed) != SEED_LENGTH:
        message = _("A seed has %(due)d characters, and this one has %(found)d.")
        raise Refusal(message % {"due": SEED_LENGTH, "found": len(seed)})
    return seed


def _thrown_again(visit: Visit, table: Table, match: Match) -> Screen:
    rounds = dice.whole_match(match.seed, match.word)
    if is_challenger := match.player_id != visit.purse.player.pk:
        rounds = [played.mirrored for played in rounds]
    if was_cut_short := match.state in (Match.State.FORFEITED, Match.State.VOID):
        rounds = rounds[: len(match.rounds)]
    return page(
        "check",
        table,
        {"match": match.pk},
        match=match,
        seed=match.seed,
        word=match.word,
        seal=dice.seed_hash(match.seed),
        rounds=rounds,
        tally=match.tally_of(rounds),
        was_cut_short=was_cut_short,
        is_challenger=is_challenger,
    )
