"""Which table a visit means."""

from django.core.exceptions import ValidationError

from casino import quick
from casino.places.models import HOME_SLUG
from wuerfelkrieg.models import Table
from wuerfelkrieg.models.table import validate_slug
from wuerfelkrieg.page import Visit


def visited(visit: Visit) -> Table | None:
    """The table that the visit names, or else its host's first. Never another host's."""
    server_id = visit.purse.server_id
    slug = visit.fields.get("table", "").strip().lower()
    if not slug:
        return first(server_id)
    try:
        validate_slug(slug)
    except ValidationError:
        return None
    table = quick.get(Table, slug=slug)
    return table if table and table.server_id == server_id else None


def first(server_id: int | None) -> Table | None:
    """What `wuerfelkrieg.php` alone opens: the casino's oldest table, or a linked server's."""
    tables = Table.objects.filter(server=server_id)
    in_casino = None if server_id else tables.filter(place__slug=HOME_SLUG).first()
    return in_casino or tables.first()
