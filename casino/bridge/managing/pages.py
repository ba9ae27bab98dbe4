"""What the admins' pages share."""

import secrets
from typing import Any

from django.contrib.admin.models import CHANGE, LogEntry
from django.db.models import Model

from casino.bridge.visit import LinkedVisit
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.rendering import Screen


def screen(name: str, table: Table, said: str = "", **context: Any) -> Screen:
    def action(op: str, **query: int) -> str:
        """LoGD allows only this very address, so no other site can guess it and post the form."""
        return address(op=op, table=table.slug, **query, n=secrets.token_urlsafe(6))

    context |= {"table": table, "action": action, "said": said}
    here = address(op="manage", table=table.slug)
    return Screen(f"managing/{name}.html", here, context)


def record(visit: LinkedVisit, changed: Model, what: str | list[Any]) -> None:
    """For the history in Django's admin."""
    rows: Any = [changed]
    LogEntry.objects.log_actions(visit.purse.player.pk, rows, CHANGE, what)
