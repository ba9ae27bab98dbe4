from typing import ClassVar, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg import typed
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.models.table import Table
from wuerfelkrieg.models.wager import Wager

REFERENCE_PREFIX = "duel:"


class Duel(Wager):
    """A challenge and its outcome. Whoever takes it plays an ordinary `Match` on its seed."""

    class State(models.TextChoices):
        UNCONFIRMED = "unconfirmed", _("waiting for its stake")
        OFFERED = "offered", _("waiting for a taker")
        TAKEN = "taken", _("under way")
        PLAYED = "played", _("played")
        WITHDRAWN = "withdrawn", _("withdrawn")
        DECLINED = "declined", _("declined")
        EXPIRED = "expired", _("expired")
        VOID = "void", _("called off")

    WAITING = (State.UNCONFIRMED, State.OFFERED)
    LIVE = (*WAITING, State.TAKEN)

    # A duel stays when a user is deleted, since it is also the other player's history.
    challenger = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name=_("challenger"),
    )
    # Whom the challenge names, if anyone; later whoever took it.
    rival = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name=_("rival"),
    )
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", verbose_name=_("table"))
    circle = models.PositiveBigIntegerField()
    state = models.CharField(_("state"), max_length=12, choices=State)
    challenger_won = models.BooleanField(default=False)
    # The challenger has not yet seen how it ended.
    is_untold = models.BooleanField(default=False)
    # It was rolled to its end for the taker, who has not yet seen that.
    is_untold_to_taker = models.BooleanField(default=False)

    word = models.CharField(_("lucky word"), max_length=typed.LONGEST_WORD, blank=True)

    # When it came into its state, and the day on which the totals count that.
    moved_at = models.DateTimeField(_("last change"), default=timezone.now)
    moved_on = models.DateField(null=True)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        verbose_name = _("duel")
        verbose_name_plural = _("duels")
        default_permissions = ["view"]
        permissions = [("call_off_duel", "Can call off a challenge")]
        indexes = [
            models.Index(fields=["circle", "state", "moved_at"], name="duels_by_state"),
            # So that no page reads all duels of a table or a player.
            # The table must not come first: MariaDB would then lock its row with every move.
            models.Index(fields=["circle", "state", "table", "rival"], name="duels_on_a_board"),
            models.Index(fields=["challenger", "state", "moved_at"], name="duels_of_a_challenger"),
            models.Index(fields=["rival", "state", "moved_at"], name="duels_of_a_rival"),
            models.Index(fields=["challenger", "rival", "state"], name="duels_of_a_pair"),
            models.Index(fields=["challenger", "is_untold"], name="duels_untold"),
            models.Index(fields=["rival", "is_untold_to_taker"], name="duels_untold_to_taker"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(payout__lte=2 * models.F("stake")), name="a_duel_makes_no_gold"
            )
        ]

    @property
    def reference(self) -> str:
        """The label of the challenger's gold movements, such as "duel:4"."""
        return f"{REFERENCE_PREFIX}{self.pk}"

    @property
    def due_to_challenger(self) -> int:
        if self.state == self.State.PLAYED:
            return self.payout if self.challenger_won else 0
        return 0 if self.state in self.LIVE else self.stake
