"""The stored score sheets, with their players and entries."""

from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from .bills import Charge, from_each_opponent
from .settlement import Rules
from .terms import Terms

SEATS = 4
NAME_LENGTH = 20
CURRENCY_LENGTH = 8


class Sheet(models.Model):
    """An evening's score. Its rules and base are for the next deal; each bill keeps its own."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="marias_sheets"
    )
    key = models.UUIDField(null=True)  # of the form that opened it, so a repeat opens no other
    opened = models.DateTimeField(default=timezone.now)
    preset = models.CharField(max_length=20)
    rules = models.JSONField()  # every rule, so a change to a preset leaves the sheet alone
    base = models.PositiveIntegerField()  # in hundredths of the currency, like all money here
    currency = models.CharField(max_length=CURRENCY_LENGTH)
    link_key = models.UUIDField(null=True, unique=True)  # of the read-only link, while there is one
    link_language = models.CharField(max_length=10, blank=True)
    # The keys of entries that are gone for good, so that an old form cannot record them again.
    deleted_keys = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "key"], name="marias_one_sheet_a_form")
        ]

    def __str__(self) -> str:
        return ", ".join(player.name for player in self.players.all())

    def get_absolute_url(self) -> str:
        return reverse("marias:sheet", args=[self.pk])

    @property
    def terms(self) -> Terms:
        return Terms(self.preset, Rules.from_dict(self.rules), self.base, self.currency)

    @property
    def entries(self) -> models.QuerySet["Entry"]:
        """The entries that count. `all_entries` also holds the deleted ones."""
        return self.all_entries.filter(is_deleted=False)

    @property
    def deleted_entries(self) -> models.QuerySet["Entry"]:
        """The deleted entries that can be restored."""
        return self.all_entries.filter(is_deleted=True)

    def has_deleted(self, key: UUID) -> bool:
        """Tell whether the form with this key recorded an entry that is now deleted."""
        return str(key) in self.deleted_keys or self.deleted_entries.filter(key=key).exists()

    def last_arrival(self) -> int:
        """Return the highest `Entry.arrival`, by which a form can spot later entries."""
        return self.all_entries.aggregate(last=models.Max("arrival"))["last"] or 0

    def seated(self) -> list["Player"]:
        """Return those who are at the table now, in the order of play."""
        return list(self.players.exclude(seat=None).order_by("seat"))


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


class Kind(models.TextChoices):
    DEAL = "deal"
    RENONC = "renonc"
    PAYMENT = "payment"


class Lineup(NamedTuple):
    """The players of an entry, by role. In a renonc or a payment, `declarer` is whoever pays."""

    declarer: Player
    first_defender: Player
    second_defender: Player | None = None
    sitter: Player | None = None


class Booking(NamedTuple):
    """An entry's kind, players and bill, as a form produces them and before they are stored."""

    kind: str
    lineup: Lineup
    bill: Charge

    def columns(self) -> dict[str, Any]:
        """Return the field values of the `Entry` that stores this booking."""
        amount = from_each_opponent(self.bill)
        return self.lineup._asdict() | {
            "kind": self.kind,
            "bill": self.bill,
            "defender_pays": amount,
            "sitter_pays": amount if self.bill["sitter_pays"] else 0,
        }


class Entry(models.Model):
    """A deal, renonc or payment. The declarer gets what the others pay, so a sheet sums to zero."""

    sheet = models.ForeignKey(Sheet, on_delete=models.CASCADE, related_name="all_entries")
    key = models.UUIDField()  # of the form that recorded it, so a repeat records no other
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.DEAL)
    recorded = models.DateTimeField(default=timezone.now)
    declarer = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+")
    first_defender = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+")
    second_defender = models.ForeignKey(
        Player, on_delete=models.RESTRICT, related_name="+", null=True
    )
    sitter = models.ForeignKey(Player, on_delete=models.RESTRICT, related_name="+", null=True)
    seating = models.JSONField(default=list)  # the ids in the order of play; release 1 kept none
    # Copied out of the bill, so that totals need not parse thousands of them.
    defender_pays = models.BigIntegerField()
    sitter_pays = models.BigIntegerField()
    bill = models.JSONField()
    is_deleted = models.BooleanField(default=False)  # the row stays, so that it can be restored
    # Counts up within a sheet each time an entry is recorded or restored. The id keeps its place.
    arrival = models.PositiveIntegerField(default=0)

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
        return f"Entry {self.pk} of sheet {self.sheet_id}"

    def booking(self, players: dict[int, Player]) -> Booking:
        """Return this entry as a `Booking`. `players` maps ids to players, to save queries."""
        lineup = Lineup(
            players[self.declarer_id],
            players[self.first_defender_id],
            players[self.second_defender_id] if self.second_defender_id else None,
            players[self.sitter_id] if self.sitter_id else None,
        )
        return Booking(self.kind, lineup, self.bill)
