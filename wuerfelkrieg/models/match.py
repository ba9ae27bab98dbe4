from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg import typed
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.links import address
from wuerfelkrieg.models.duel import Duel
from wuerfelkrieg.models.table import Table
from wuerfelkrieg.models.wager import Wager
from wuerfelkrieg.rules import DICE, Round, Tally

REFERENCE_PREFIX = "wuerfelkrieg:"
LONGEST_OPPONENT = 100
PROGRESS = ("state", "throws")


def as_digits(rounds: Iterable[Round]) -> str:
    """Encode rounds as `563255 314662`: one group a round, with the player's dice first."""
    return " ".join("".join(map(str, played.player + played.opponent)) for played in rounds)


@lru_cache(maxsize=1024)
def _round(digits: str) -> Round:
    dice = tuple(map(int, digits))
    return Round(dice[:DICE], dice[DICE:])


class MatchManager(PreparedManager["Match"]):
    def open_for(self, player: Any) -> "Match | None":
        return self.sql_select(open_for_id=player.pk)

    def advance(self, match: "Match", **values: Any) -> bool:
        """Update an open match. Return False instead if another click has changed it meanwhile."""
        return match.is_open and self.sql_update(match, if_unchanged=PROGRESS, **values)


class Match(Wager):
    """One stake and its rounds, against the house or in a duel. Only `play` changes it."""

    class State(models.TextChoices):
        OPEN = "open", _("under way")
        WON = "won", _("won")
        LOST = "lost", _("lost")
        FORFEITED = "forfeited", _("forfeited")
        VOID = "void", _("called off")

    # A deleted user's matches are deleted by `upkeep`, but for those of duels.
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        db_index=False,
        verbose_name=_("player"),
    )
    table = models.ForeignKey(Table, models.PROTECT, verbose_name=_("table"))
    duel = models.OneToOneField(Duel, models.PROTECT, null=True, verbose_name=_("duel"))
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.OPEN)
    # The player again while the match is open, else NULL: MariaDB has no conditional uniqueness.
    open_for = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, related_name="+"
    )

    opponent = models.CharField(_("opponent"), max_length=LONGEST_OPPONENT)
    way_back = models.CharField(_("way back"), max_length=200)
    word = models.CharField(_("lucky word"), max_length=typed.LONGEST_DUEL_WORD, blank=True)
    throws = models.TextField(_("throws"), blank=True)

    closed_at = models.DateTimeField(_("closed"), null=True)
    # The totals count it on this day, even if TIME_ZONE changes later.
    closed_on = models.DateField(null=True)

    objects: ClassVar[MatchManager] = MatchManager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = ["view"]
        indexes = [models.Index(fields=["player", "opened_at"], name="matches_of_a_player")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    state="open", open_for__isnull=False, open_for=models.F("player")
                )
                | (~models.Q(state="open") & models.Q(open_for__isnull=True)),
                name="an_open_match_holds_its_player",
            )
        ]

    @property
    def address(self) -> str:
        return address(match=self.pk)

    @property
    def reference(self) -> str:
        """The label of its gold movements, such as "wuerfelkrieg:12"."""
        return f"{REFERENCE_PREFIX}{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.open_for_id is not None

    @property
    def revealed_seed(self) -> str:
        return "" if self.is_open else self.seed

    @property
    def rounds(self) -> list[Round]:
        return list(map(_round, self.throws.split()))

    @property
    def tally(self) -> Tally:
        return self.tally_of(self.rounds)

    def tally_of(self, rounds: Sequence[Round]) -> Tally:
        """Return how this match stands after these rounds, which need not be stored yet."""
        return Tally.of(rounds)

    @property
    def winnings(self) -> int:
        """The player's gain or loss so far. An open match counts as minus its stake."""
        if self.state == self.State.VOID:
            return 0
        return self.payout - self.stake if self.state == self.State.WON else -self.stake

    def mirrored(self, opponent: str) -> "Match":
        """Return a copy of a duel's match as its challenger sees it. Never save that copy."""
        seen = copy(self)
        seen.opponent = opponent
        seen.throws = as_digits(played.mirrored for played in self.rounds)
        if self.state in (self.State.WON, self.State.LOST):
            seen.state = self.State.LOST if self.state == self.State.WON else self.State.WON
        return seen

    @cached_property
    def current_table(self) -> Table:
        """The same as `table`, but fetched by a prepared statement, which is quicker."""
        table = Table.objects.sql_select(pk=self.table_id)
        assert table, "a table with matches cannot be deleted"
        return table
