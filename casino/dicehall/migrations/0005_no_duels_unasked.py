"""A site that has been played keeps its tables as they are, until its admin wants duels."""

from typing import Any

from django.db import migrations


def switch_duels_off(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("wuerfelkrieg.Table").objects.all()
    if not apps.get_model("accounts.Player").objects.exists():
        tables = tables.filter(placement__server__isnull=False)
    tables.update(allows_duels=False)


class Migration(migrations.Migration):
    dependencies = [("dicehall", "0004_terms_inside_logd"), ("wuerfelkrieg", "0004_duels")]
    operations = [migrations.RunPython(switch_duels_off, migrations.RunPython.noop)]
