from typing import NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.db.fields import ExactCharField


class Terms(NamedTuple):
    """What a match or duel is played for. `Table.terms` decides it, and a `Wager` stores it."""

    table_id: int
    stake: int
    payout: int


class Wager(models.Model):
    """The fields that a match and a duel share. Each keeps its terms if its table changes."""

    stake = models.PositiveBigIntegerField(_("stake"))
    payout = models.PositiveBigIntegerField(_("a win pays"))

    # A secret until the match has ended: show `Match.revealed_seed`.
    seed = models.CharField(max_length=64)
    seed_hash = ExactCharField(_("hash of the seed"), max_length=64, unique=True)

    # The purse's receipts, if it gives any: for the stake, and for the payout or refund.
    stake_entry = models.PositiveBigIntegerField(null=True)
    closing_entry = models.PositiveBigIntegerField(null=True)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    @property
    def terms(self) -> Terms:
        return Terms(*[getattr(self, name) for name in Terms._fields])
