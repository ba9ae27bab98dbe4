from typing import Any, ClassVar, NoReturn

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.db.prepared import PreparedManager


class AppendOnly(Exception):
    """Ledger entries are never changed or deleted; a mistake gets a correction."""


class EntryQuerySet(models.QuerySet["Entry"]):
    def update(self, **values: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class EntryManager(PreparedManager["Entry"]):
    def get_queryset(self) -> EntryQuerySet:
        return EntryQuerySet(self.model)


class Entry(models.Model):
    """One change of a player's gold. Each player's entries are numbered from 1, without gaps."""

    class Kind(models.TextChoices):
        START = "start", _("start gold")
        TOP_UP = "top_up", _("top-up")
        IMPORT = "import", _("import")
        CORRECTION = "correction", _("correction")
        STAKE = "stake", _("stake")
        PAYOUT = "payout", _("payout")
        REFUND = "refund", _("refund")
        FORFEIT = "forfeit", _("forfeit")
        # Only for linked players: a loss moves no gold, but travels to their server's log.
        LOSS = "loss", _("loss")
        PUT_OFF = "put_off", _("put off by the daily limit")

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        related_name="entries",
        db_index=False,
        verbose_name=_("player"),
    )
    number = models.PositiveBigIntegerField(_("number"))
    kind = models.CharField(_("kind"), max_length=16, choices=Kind)
    amount = models.BigIntegerField(_("amount"))
    # The sum up to here: a local player's purse, or what the games moved for a linked one.
    total = models.BigIntegerField(_("running total"))
    reference = models.CharField(_("reference"), max_length=64, blank=True)
    reason = models.CharField(_("reason"), max_length=200, blank=True)
    made_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        verbose_name=_("made by"),
    )
    made_at = models.DateTimeField(_("time"), default=timezone.now)

    objects: ClassVar[EntryManager] = EntryManager()

    class Meta:
        verbose_name = _("ledger entry")
        verbose_name_plural = _("ledger entries")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(fields=["player", "number"], name="one_entry_a_number")
        ]
        # Finds the peak of a purse.
        indexes = [models.Index(fields=["player", "total"], name="entries_by_total")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.amount:+}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise AppendOnly
