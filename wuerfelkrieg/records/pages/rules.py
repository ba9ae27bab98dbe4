"""The rules, a worked round and the odds."""

from django.utils.translation import gettext as _

from casino.fragments import render, render_once
from wuerfelkrieg import board, play, rules
from wuerfelkrieg.models import Table
from wuerfelkrieg.page import Visit
from wuerfelkrieg.records import odds
from wuerfelkrieg.records.pages.reading import Reading
from wuerfelkrieg.rules import Round, Verdict

# The template tells it in words.
WORKED_ROUND = Round(player=(3, 6, 4), opponent=(4, 1, 5))


def read(visit: Visit, table: Table) -> Reading:
    outcomes = [
        (_("You win the round"), Verdict.PLAYER),
        (_("You lose it"), Verdict.OPPONENT),
        (_("It is drawn"), Verdict.DRAW),
    ]
    edge = rules.house_edge(table.payout_percent)
    content = render(
        "wuerfelkrieg/records/rules.html",
        table=table,
        sides=render_once("wuerfelkrieg/board/sides.html", opponent=table.opponent),
        dice=board.pairs(WORKED_ROUND),
        all_ways=odds.ways().total(),
        outcomes=[
            (name, odds.ways()[verdict], float(100 * odds.of_round(verdict)))
            for name, verdict in outcomes
        ],
        winning=odds.of_winning(),
        winning_percent=float(100 * odds.of_winning()),
        scores=[
            (won, lost, chance, float(100 * chance))
            for (won, lost), chance in odds.of_scores().items()
            if won > lost
        ],
        length=odds.expected_rounds(),
        rounded_length=float(odds.expected_rounds()),
        # An open match keeps its own terms, which its page shows.
        shows_terms=play.open_match(visit.purse.player) is None,
        edge=float(100 * edge),
        edge_size=float(100 * abs(edge)),
    )
    return Reading(content)
