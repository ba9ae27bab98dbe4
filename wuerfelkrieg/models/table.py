from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from casino import quick
from casino.places.models import Place
from wuerfelkrieg import rules, typed
from wuerfelkrieg.addresses import address
from wuerfelkrieg.db.fields import ExactCharField
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.addresses import validate_address
from wuerfelkrieg.refusal import Refusal

validate_slug = RegexValidator(r"\A[a-z0-9_-]{1,50}\Z", _("Use only a-z, digits, - and _."))
OWN_TEXT = _("Leave it empty for the built-in text.")


def validate_stakes(text: str) -> None:
    try:
        typed.stakes(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal), code="invalid") from None


class Table(models.Model):
    """Where Würfelkrieg is played, and on what terms."""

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

    place = models.ForeignKey(
        Place,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("stands in"),
        help_text=_("“Zurück” leads there."),
    )
    return_to = models.CharField(
        _("other way back"),
        max_length=200,
        blank=True,
        validators=[validate_address],
        help_text=_("A page such as inn.php, or a URL, for “Zurück” to lead to instead."),
    )
    server = models.ForeignKey(
        "bridge.Server",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("LoGD server"),
        help_text=_("Only for a table inside a linked server. It takes a way back, and no place."),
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

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["pk"]

    def __str__(self) -> str:
        return colours.to_plain(self.name)

    def clean(self) -> None:
        if self.server_id and self.place_id:
            raise ValidationError({"place": _("A table inside a LoGD server stands in no place.")})
        if self.server_id and not self.return_to:
            raise ValidationError({"return_to": _("Name the server's page, such as inn.php.")})
        if not (self.place_id or self.return_to):
            raise ValidationError({"place": _("Choose a place, or enter another way back.")})

    @property
    def address(self) -> str:
        return address(table=self.slug)

    @property
    def offered_stakes(self) -> list[int]:
        return typed.stakes(self.stakes)

    @property
    def way_back(self) -> str:
        place = None if self.return_to else quick.get(Place, pk=self.place_id)
        return place.address if place else self.return_to

    def is_big_win(self, winnings: int) -> bool:
        return self.news_threshold is not None and winnings >= max(self.news_threshold, 1)
