from typing import ClassVar, Self

from django.db import models
from django.db.models import QuerySet

from casino.bridge.models import Server
from casino.places.models import HOME_SLUG, Place
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.models import Table


class Placement(models.Model):
    """Where a table stands: in a place, inside a linked server or, like one without it, nowhere."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    place = models.ForeignKey(Place, models.PROTECT, null=True, blank=True, related_name="+")
    server = models.ForeignKey(Server, models.PROTECT, null=True, blank=True, related_name="+")

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.table)


def placement_of(table: Table) -> Placement:
    return getattr(table, "placement", None) or Placement(table=table)


def tables_of(server: Server | int | None) -> QuerySet[Table]:
    """A linked server's tables, or with None this site's."""
    return Table.objects.filter(placement__server=server)


def first_table() -> Table | None:
    """What a bare `wuerfelkrieg.php` opens: the casino's oldest table, or the oldest of all."""
    tables = tables_of(None)
    return tables.filter(placement__place__slug=HOME_SLUG).first() or tables.first()
