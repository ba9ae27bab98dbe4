import re
from typing import Any, ClassVar, Self

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from casino.places.models import HOME_SLUG, Place
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.models import Table

# As `wuerfelkrieg_is_way_out` in the uploaded file has it. LoGD follows no path and no URL.
_LOGD_PAGE = re.compile(r"(?!.*wuerfelkrieg)[\w.-]+\.php(\?[\w.%+=&-]*)?", re.ASCII)
NO_LOGD_PAGE = _("Name a page such as inn.php, in at most 100 characters and without umlauts.")


class Placement(models.Model):
    """Where a table stands: in a place, inside a linked server, or nowhere."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    place = models.ForeignKey(Place, models.PROTECT, null=True, blank=True, related_name="+")
    server = models.ForeignKey(
        "bridge.Server", models.PROTECT, null=True, blank=True, related_name="+"
    )
    # These two count only inside a linked server.
    counts_game_days = models.BooleanField(
        _("count game days"),
        default=True,
        help_text=_("Inside LoGD, “matches a day” starts anew with each game day."),
    )
    gold_a_level = models.PositiveIntegerField(
        _("gold a level"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text=_("Inside LoGD, 100 lets a player of level 3 stake up to 300. Empty for no cap."),
    )

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.table)


def placement_of(table: Table) -> Placement:
    return getattr(table, "placement", None) or Placement(table=table)


def tables_of(server: Any) -> QuerySet[Table]:
    """Return the tables of a linked server, given as object or id, or this site's for None."""
    return Table.objects.filter(placement__server=server)


def is_logd_page(address: str) -> bool:
    """Whether the address can be a way back inside LoGD, provided that the page exists."""
    return len(address) <= 100 and bool(_LOGD_PAGE.fullmatch(address))


def first_table() -> Table | None:
    """Return the table that a bare `wuerfelkrieg.php` opens: the casino's oldest, or the site's."""
    tables = tables_of(None)
    return tables.filter(placement__place__slug=HOME_SLUG).first() or tables.first()
