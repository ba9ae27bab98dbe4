from typing import Any

from django.conf import settings
from django.db import migrations


def rename(apps: Any, schema_editor: Any) -> None:
    """Only the shipped table, while nobody has played at it, in a project that is not German."""
    if not (settings.USE_I18N and settings.LANGUAGE_CODE.startswith("de")):
        tables = apps.get_model("wuerfelkrieg", "Table").objects
        shipped = tables.filter(slug="house", name="Der große Tisch", match=None)
        shipped.using(schema_editor.connection.alias).update(name="The big table")


class Migration(migrations.Migration):
    dependencies = [("wuerfelkrieg", "0006_duels_outlast_their_takers")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
