"""Helpers for the admins' pages inside LoGD."""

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
        """Return a form's address with a random part, so that no other site can post to it."""
        return address(op=op, table=table.slug, **query, n=secrets.token_urlsafe(6))

    context |= {"table": table, "action": action, "said": said}
    here = address(op="manage", table=table.slug)
    return Screen(f"managing/{name}.html", here, context)


def record(visit: LinkedVisit, changed: Model, what: str | list[Any]) -> None:
    """Note the change in the history of Django's admin."""
    rows: Any = [changed]
    LogEntry.objects.log_actions(visit.purse.player.pk, rows, CHANGE, what)
