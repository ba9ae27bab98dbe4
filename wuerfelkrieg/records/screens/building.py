from collections.abc import Mapping

from wuerfelkrieg.links import address
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.rendering import Screen


def page(
    op: str, table: Table, query: Mapping[str, str | int] | None = None, /, **context: object
) -> Screen:
    """Build a records page from the template named `op`. `query` is the rest of its address."""
    return Screen(
        f"records/{op}.html",
        address(op=op, table=table.slug, **query or {}),
        {"table": table, **context},
        stylesheets=("wuerfelkrieg/records.css",),
    )
