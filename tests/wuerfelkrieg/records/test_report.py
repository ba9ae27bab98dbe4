import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from tests.support.game import play_match, table
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import play_series
from wuerfelkrieg.records import recount, report
from wuerfelkrieg.records.periods import Span
from wuerfelkrieg.records.report import Selection

SAME_PERIOD = {
    Span.DAY: lambda day: day,
    Span.WEEK: lambda day: day.isocalendar()[:2],
    Span.MONTH: lambda day: (day.year, day.month),
    Span.YEAR: lambda day: day.year,
    Span.ALL_TIME: lambda day: None,
}


def test_every_period_agrees_with_its_matches_over_a_turn_of_the_year(db, at):
    chance = random.Random(6)
    players = [make_player(f"Zocker {number}", gold=5000) for number in range(5)]
    days = sorted(date(2025, 12, 20) + timedelta(chance.randrange(50)) for _ in range(90))
    played = []
    for day in days:
        with at(f"{day} 00:30"):
            match = play_match(chance.choice(players), at=chance.choice(["casino", "inn"]))
        played.append((day, match))

    for span, period_of in SAME_PERIOD.items():
        for period, day in {period_of(day): day for day in days}.items():
            inside = [match for then, match in played if period_of(then) == period]
            lines = report.lines(Selection(span, day, None))
            assert lines[-1].matches == len(inside)
            for line in lines:
                own = [match for match in inside if line.table in (match.table, None)]
                players = len({match.player_id for match in own}) if line.table else None
                assert (line.matches, line.players) == (len(own), players)
                assert line.takings.take == -sum(match.winnings for match in own)
                assert sum(line.faces) == 6 * sum(len(match.rounds) for match in own)
    assert list(recount.findings()) == []


@pytest.mark.parametrize(("percent", "expected"), [(200, 0), (190, Decimal("0.5")), (300, -2.5)])
def test_the_expected_take_follows_the_terms_that_a_match_was_played_on(player, percent, expected):
    table("inn", payout_percent=percent)
    play_series(player, "L", stake=5, at="inn")
    table("inn", payout_percent=100)
    (line,) = report.lines(Selection(Span.ALL_TIME, timezone.localdate(), None))
    assert (line.takings.take, line.takings.expected_take) == (5, expected)


def test_the_running_take_stands_still_on_quiet_days(player, at):
    table(payout_percent=160)
    for day, results in [("2024-02-26", "LL"), ("2024-02-28", "W")]:
        with at(f"{day} 12:00"):
            play_series(player, results)
    days = report.day_by_day(Selection(Span.MONTH, date(2024, 2, 1), table()))
    assert report.running_takes(days) == ([0, 20, 20, 14, 14], [0, 4, 4, 6, 6])
