from typing import Any

from django.db import migrations, models
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from wuerfelkrieg.db.resumable import ResumableMigration


def fill(apps: Any, schema_editor: Any) -> None:
    """Store the sum of the entries that were sent but not confirmed as the gold in transit."""
    Identity, Entry = apps.get_model("bridge", "Identity"), apps.get_model("accounts", "Entry")

    def total_at(number: str) -> Coalesce:
        entry = Entry.objects.filter(player=OuterRef("pk"), number=OuterRef(number))
        return Coalesce(Subquery(entry.values("total")), 0)

    waiting = Identity.objects.filter(sent__gt=F("confirmed"))
    waiting.update(in_transit=total_at("sent") - total_at("confirmed"))


class Migration(ResumableMigration):
    dependencies = [("bridge", "0004_fill_what_was_sent")]

    operations = [
        migrations.AddField("identity", "remainder", models.BigIntegerField(default=0)),
        migrations.AddField("identity", "in_transit", models.BigIntegerField(default=0)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
