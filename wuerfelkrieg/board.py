"""Draws dice, rounds and the tally, from fragments small enough to be rendered once each."""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from casino.fragments import fill_in, render_once
from wuerfelkrieg import rules
from wuerfelkrieg.models import Match
from wuerfelkrieg.rules import Round, Tally

# Pips on a 12 by 12 face. A stroke with round caps and next to no length is a dot.
_PIPS = {
    1: ["6 6"],
    2: ["3 3", "9 9"],
    3: ["3 3", "6 6", "9 9"],
    4: ["3 3", "9 3", "3 9", "9 9"],
    5: ["3 3", "9 3", "6 6", "3 9", "9 9"],
    6: ["3 3", "9 3", "3 6", "9 6", "3 9", "9 9"],
}
PIP_PATHS = {face: "".join(f"M{pip}h.01" for pip in pips) for face, pips in _PIPS.items()}


def felt(match: Match, rounds: Sequence[Round]) -> SafeString:
    """The tally and the latest round."""
    latest = rounds[-1] if rounds else None
    return fill_in(
        "wuerfelkrieg/board/felt.html",
        {"dice": pairs(latest) if latest else render_once("wuerfelkrieg/board/no_pairs.html")},
        number=len(rounds),
        verdict=latest.verdict.value if latest else "",
        tally=Tally.of(rounds),
        opponent=match.opponent,
        stake=match.stake,
        payout=match.payout,
    )


def earlier_rounds(match: Match, rounds: Sequence[Round]) -> SafeString:
    """All but the latest, newest first."""
    if len(rounds) < 2:
        return SafeString()
    rows = [row(number, played, match.opponent) for number, played in enumerate(rounds[:-1], 1)]
    heading = render_once("wuerfelkrieg/board/earlier.html")
    return SafeString(f'{heading}<ol class="wk-rounds">{"".join(reversed(rows))}</ol>')


def row(number: int, played: Round, opponent: str) -> SafeString:
    """A round in small, as an item of an `ol.wk-rounds`."""
    verdict = played.verdict.value
    label = render_once(
        "wuerfelkrieg/board/row.html", number=number, verdict=verdict, opponent=opponent
    )
    return SafeString(f'<li class="wk-{verdict}">{label}{pairs(played)}</li>')


def pairs(played: Round) -> SafeString:
    """Both throws from high to low, and who took each pair."""
    drawn = [_pair(*pair) for pair in rules.pairs(played.player, played.opponent)]
    return SafeString("".join(drawn))


def _pair(mine: int, theirs: int) -> SafeString:
    return render_once(
        "wuerfelkrieg/board/pair.html",
        mine=mine,
        theirs=theirs,
        my_pips=PIP_PATHS[mine],
        their_pips=PIP_PATHS[theirs],
        taken_by=rules.higher(mine, theirs).value,
    )
