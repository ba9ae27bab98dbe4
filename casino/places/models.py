from typing import ClassVar, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.db.fields import ExactCharField
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.addresses import validate_address

HOME_SLUG = "casino"
HOME_PAGE = f"{HOME_SLUG}.php"


def validate_free_slug(slug: str) -> None:
    try:
        is_free = resolve(f"/{slug}.php").url_name == "place"
    except Resolver404:
        raise ValidationError(_("Use only a-z, digits, - and _, and leave out .php.")) from None
    if not is_free:
        raise ValidationError(_("%(slug)s.php is another page already."), params={"slug": slug})


class Place(models.Model):
    """A room that players walk into, such as the casino or the inn."""

    name = models.CharField(_("name"), max_length=100, validators=[colours.validate_visible])
    slug = ExactCharField(
        _("address"),
        max_length=50,
        unique=True,
        validators=[validate_free_slug],
        help_text=_("“cellar” makes the page cellar.php."),
    )
    text = models.TextField(
        _("text"), max_length=50_000, blank=True, help_text=_("LoGD's colour codes work here.")
    )
    shows_news = models.BooleanField(_("shows recent big wins"), default=False)
    in_footer = models.BooleanField(
        _("linked from every page's footer"),
        default=False,
        help_text=_("For an “Impressum” or a privacy notice."),
    )

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        verbose_name = _("place")
        verbose_name_plural = _("places")

    def __str__(self) -> str:
        return colours.to_plain(self.name)

    def get_absolute_url(self) -> str:
        return reverse("place", args=[self.slug])

    @property
    def address(self) -> str:
        return f"{self.slug}.php"


class PlaceNav(models.Model):
    place = models.ForeignKey(Place, models.CASCADE, related_name="navs")
    label = models.CharField(
        _("label"),
        max_length=100,
        validators=[colours.validate_visible],
        help_text=_("The letter before a ? is the hotkey: Z?Zurück"),
    )
    address = models.CharField(
        _("leads to"),
        max_length=200,
        blank=True,
        validators=[validate_address],
        help_text=_("A page such as inn.php, or a URL. Leave it empty for a heading."),
    )
    position = models.PositiveSmallIntegerField(_("position"), default=100)

    class Meta:
        verbose_name = _("nav")
        verbose_name_plural = _("navs")
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.label


class BigWin(models.Model):
    """A big win, which the places show as news."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    game = models.CharField(max_length=100)
    winnings = models.PositiveBigIntegerField()
    won_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.game} {self.winnings:+}"
