from dataclasses import replace
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from .settlement import Rules
from .terms import Terms

SEATS = 4
NAME_LENGTH = 20
CURRENCY_LENGTH = 8


class Sheet(models.Model):
    """An evening's score. Its terms are those of the next deal: each bill keeps its own."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="marias_sheets"
    )
    opened = models.DateTimeField(default=timezone.now)
    preset = models.CharField(max_length=20)
    rules = models.JSONField()  # spelled out, so a corrected preset leaves the sheet alone
    base = models.PositiveIntegerField()  # in hundredths of the currency, like all money here
    currency = models.CharField(max_length=CURRENCY_LENGTH)
    link_key = models.UUIDField(null=True, unique=True)  # of the read-only link, while there is one
    link_language = models.CharField(max_length=10, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return ", ".join(player.name for player in self.players.all())

    def get_absolute_url(self) -> str:
        return reverse("marias:sheet", args=[self.pk])

    @property
    def terms(self) -> Terms:
        return Terms(self.preset, Rules.from_dict(self.rules), self.base, self.currency)


class Player(models.Model):
    """Someone who plays, or has played, on a sheet. Those who have left have no seat."""

    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    seat = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["sheet", "seat"], name="marias_one_player_a_seat")
        ]

    def __str__(self) -> str:
        return self.name


class Lineup(NamedTuple):
    declarer: Player
    first_defender: Player
    second_defender: Player
    sitter: Player | None


class Entry(models.Model):
    """A recorded deal. The declarer gets what the others pay, so a sheet always sums to zero."""

    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="entries")
    key = models.UUIDField()  # from the form that recorded it, which cannot record another
    recorded = models.DateTimeField(default=timezone.now)
    declarer = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+")
    first_defender = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+")
    second_defender = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+")
    sitter = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+", null=True)
    # Copied out of the bill, so that totals need not parse thousands of them.
    defender_pays = models.BigIntegerField()
    sitter_pays = models.BigIntegerField()
    bill = models.JSONField()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["sheet", "key"], name="marias_one_deal_a_form"),
            models.CheckConstraint(
                condition=models.Q(sitter_pays=0) | models.Q(sitter__isnull=False),
                name="marias_no_payment_without_a_sitter",
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.pk} of sheet {self.sheet_id}"

    @property
    def terms(self) -> Terms:
        """Those under which the deal was played."""
        rules = Rules.from_dict(self.bill["rules"])
        return replace(self.sheet.terms, rules=rules, base=self.bill["base"])

    def lineup(self, players: dict[int, Player]) -> Lineup:
        """Who played, looked up among the sheet's players to spare a query for each."""
        return Lineup(
            players[self.declarer_id],
            players[self.first_defender_id],
            players[self.second_defender_id],
            players[self.sitter_id] if self.sitter_id else None,
        )
