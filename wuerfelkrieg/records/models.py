"""Totals of the settled matches, so that no page has to add matches up."""

from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.records.periods import Span
from wuerfelkrieg.rules import FACES

ALL_TIME = 0
RANKED_BY = ("net", "biggest_win", "best_streak", "duel_wins")


class Standing(models.Model):
    """A player's wins, losses and streaks in one week, or in all time."""

    pk = models.CompositePrimaryKey("player", "period")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    # A `periods.week_number`, or ALL_TIME.
    period = models.PositiveIntegerField()
    # Who ranks together: the purse's `circle`.
    circle = models.PositiveBigIntegerField()

    wins = models.PositiveBigIntegerField(default=0)
    losses = models.PositiveBigIntegerField(default=0)
    # Both count only the gold on top of the stakes.
    net = models.BigIntegerField(default=0)
    biggest_win = models.PositiveBigIntegerField(default=0)
    # Wins in a row.
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    # The figures above leave duels out.
    duel_wins = models.PositiveBigIntegerField(default=0)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["circle", "period", field, "player"], name=f"ranking_by_{field}")
            for field in RANKED_BY
        ]

    def __str__(self) -> str:
        period = "all time" if self.period == ALL_TIME else f"week {self.period}"
        return f"standing of player {self.player_id} for {period}"

    def after(self, match: Match) -> dict[str, int]:
        """Return the figures that this match changes, with their new values."""
        net = self.net + match.winnings
        if match.state != Match.State.WON:
            return {"net": net, "losses": self.losses + 1, "streak": 0}
        return {
            "net": net,
            "wins": self.wins + 1,
            "biggest_win": max(self.biggest_win, match.winnings),
            "streak": self.streak + 1,
            "best_streak": max(self.best_streak, self.streak + 1),
        }


class LastVisit(models.Model):
    """The last day on which a player settled a match at a table."""

    pk = models.CompositePrimaryKey("player", "table")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    day = models.DateField()

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"last visit of player {self.player_id} to table {self.table_id}"


class TableDay(models.Model):
    """A table's totals for one day. Every figure can be added up over days."""

    pk = models.CompositePrimaryKey("day", "table")
    day = models.DateField()
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")

    matches = models.PositiveBigIntegerField(default=0)
    staked = models.PositiveBigIntegerField(default=0)
    paid = models.PositiveBigIntegerField(default=0)
    # What the house would have paid had it lost every match.
    promised = models.PositiveBigIntegerField(default=0)

    # Players who came for the first time in this day, week and so on. Over the days of such a
    # period, they add up to its distinct players.
    new_in_day = models.PositiveIntegerField(default=0)
    new_in_week = models.PositiveIntegerField(default=0)
    new_in_month = models.PositiveIntegerField(default=0)
    new_in_year = models.PositiveIntegerField(default=0)
    new_in_all_time = models.PositiveIntegerField(default=0)

    # The dice of both sides.
    face_1 = models.PositiveBigIntegerField(default=0)
    face_2 = models.PositiveBigIntegerField(default=0)
    face_3 = models.PositiveBigIntegerField(default=0)
    face_4 = models.PositiveBigIntegerField(default=0)
    face_5 = models.PositiveBigIntegerField(default=0)
    face_6 = models.PositiveBigIntegerField(default=0)

    # The figures above leave duels out.
    duels = models.PositiveBigIntegerField(default=0)
    duel_staked = models.PositiveBigIntegerField(default=0)
    duel_paid = models.PositiveBigIntegerField(default=0)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"totals of table {self.table_id} on {self.day}"


NEW_PLAYER_FIELDS = {span: f"new_in_{span}" for span in Span}
FACE_FIELDS = {face: f"face_{face}" for face in FACES}


class Report(Table):
    """A proxy that gives the report its page in the admin, and its permission."""

    class Meta:
        proxy = True
        verbose_name = _("report")
        verbose_name_plural = _("report")
        default_permissions = ["view"]
