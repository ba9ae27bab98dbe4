import re
from functools import lru_cache
from typing import ClassVar, Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg import rules, typed
from wuerfelkrieg.db.fields import ExactCharField
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.addresses import validate_address
from wuerfelkrieg.links import address
from wuerfelkrieg.models.wager import Terms
from wuerfelkrieg.refusal import Refusal

SLUG = re.compile(r"\A[a-z0-9_-]{1,50}\Z")
validate_slug = RegexValidator(SLUG.pattern, _("Use only a-z, digits, - and _."))
OWN_TEXT = _("Leave it empty for the built-in text.")
_read_stakes = lru_cache(typed.stakes)


def validate_stakes(text: str) -> None:
    try:
        typed.stakes(text)
        typed.check_grouping(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal), code="invalid") from None


class Table(models.Model):
    """A gaming table: its stakes, payout, limits and texts."""

    name = models.CharField(_("name"), max_length=100)
    slug = ExactCharField(
        _("short name"),
        max_length=50,
        unique=True,
        validators=[validate_slug],
        help_text=_("“cellar” makes the address wuerfelkrieg.php?table=cellar."),
    )
    is_open = models.BooleanField(
        _("open"), default=True, help_text=_("Matches under way can be finished at a closed table.")
    )

    return_to = models.CharField(
        _("other way back"),
        max_length=200,
        blank=True,
        validators=[validate_address],
        help_text=_("A page such as inn.php, or a URL, for “Zurück” to lead to instead."),
    )

    stakes = models.CharField(
        _("stakes"),
        max_length=200,
        default="10, 50, 100, 250, 500, 1000",
        validators=[validate_stakes],
        help_text=_("Whole numbers, with commas between them."),
    )
    payout_percent = models.PositiveSmallIntegerField(
        _("payout in percent"),
        default=rules.FAIR_PAYOUT_PERCENT,
        validators=[MinValueValidator(100), MaxValueValidator(1000)],
        help_text=_("What a win pays back, the stake included. Fractions of a coin round down."),
    )
    daily_limit = models.PositiveIntegerField(
        _("matches a day"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("For each player. Leave it empty for no limit."),
    )
    allows_duels = models.BooleanField(
        _("duels"),
        default=True,
        help_text=_("Players may challenge each other. A duel pays at most 200 percent."),
    )
    news_threshold = models.PositiveIntegerField(
        _("big win from"),
        null=True,
        blank=True,
        default=250,
        help_text=_("Winning this much on top of the stake is news. Leave it empty for no news."),
    )

    opponent = models.CharField(_("opponent"), max_length=100, default="`qGrimbald")
    welcome_text = models.TextField(_("welcome"), max_length=2000, blank=True, help_text=OWN_TEXT)
    win_text = models.TextField(_("after a win"), max_length=2000, blank=True, help_text=OWN_TEXT)
    loss_text = models.TextField(_("after a loss"), max_length=2000, blank=True, help_text=OWN_TEXT)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["pk"]

    def __str__(self) -> str:
        return colours.to_plain(self.name)

    @property
    def address(self) -> str:
        return address(table=self.slug)

    @property
    def offered_stakes(self) -> list[int]:
        return _read_stakes(self.stakes)

    def terms(self, stake: int, *, is_duel: bool = False) -> Terms:
        """Return what a match or duel for this stake would be played for here today."""
        percent = rules.duel_percent(self.payout_percent) if is_duel else self.payout_percent
        return Terms(self.pk, stake, rules.payout(stake, percent))

    def is_big_win(self, winnings: int) -> bool:
        return self.news_threshold is not None and winnings >= max(self.news_threshold, 1)
