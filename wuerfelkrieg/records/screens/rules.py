"""The page with the rules, a worked round and the odds."""

from wuerfelkrieg import rules
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.records import odds
from wuerfelkrieg.records.screens.building import page
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit

# rules.html describes this very round in words.
WORKED_ROUND = rules.Round(player=(3, 6, 4), opponent=(4, 1, 5))


def rules_and_odds(visit: Visit, table: Table) -> Screen:
    return page(
        "rules",
        table,
        worked_round=WORKED_ROUND,
        odds=odds,
        Verdict=rules.Verdict,
        # An open match keeps its own terms, which its page shows.
        shows_terms=Match.objects.open_for(visit.purse.player) is None,
        duel_percent=rules.duel_percent(table.payout_percent),
        edge=float(100 * rules.house_edge(table.payout_percent)),
    )
