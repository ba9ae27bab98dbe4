from itertools import groupby
from typing import Any

from django.db import migrations

from wuerfelkrieg.db.batches import in_batches
from wuerfelkrieg.formats.days import day_of


def fill(apps: Any, schema_editor: Any) -> None:
    """Store the days on which the totals have counted earlier matches and duels."""
    for name, moment, day in ("Match", "closed_at", "closed_on"), ("Duel", "moved_at", "moved_on"):
        rows = apps.get_model("wuerfelkrieg", name).objects.using(schema_editor.connection.alias)
        unfilled = rows.filter(**{day: None}).exclude(**{moment: None}).only(moment)
        for batch in in_batches(unfilled, 500):
            days = sorted((day_of(getattr(row, moment)), row.pk) for row in batch)
            for date, same_day in groupby(days, key=lambda pair: pair[0]):
                rows.filter(pk__in=[pk for _date, pk in same_day]).update(**{day: date})


class Migration(migrations.Migration):
    dependencies = [("wuerfelkrieg", "0008_days_of_play")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
