"""Checks the totals against the matches."""

from collections.abc import Iterator

from django.db.models import Model

from wuerfelkrieg.records import recount


def findings(**signal: object) -> Iterator[str]:
    for part in recount.parts():
        stored = {row.pk: row for row in part.stored}
        for due in part.due:
            if found := stored.pop(due.pk, None):
                yield from _differences(found, due)
            else:
                yield f"{due}: missing"
        for row in stored.values():
            yield f"{row}: no match accounts for it"


def _differences(found: Model, due: Model) -> Iterator[str]:
    for field in due._meta.concrete_fields:
        stored, counted = field.value_from_object(found), field.value_from_object(due)
        if stored != counted:
            yield f"{due}: {field.name} is {stored}, but the matches give {counted}"
