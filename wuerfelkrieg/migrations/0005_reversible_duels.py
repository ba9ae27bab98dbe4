"""Stands in for 0004, and adds the step without which a played game cannot be migrated to zero."""

from importlib import import_module
from typing import Any

from django.db import migrations
from django.db.models import BigIntegerField, Value
from django.db.models.functions import Coalesce, Left

DUELS = import_module("wuerfelkrieg.migrations.0004_duels").Migration


def fit_the_old_columns(apps: Any, schema_editor: Any) -> None:
    """Before 0004 a word was shorter, and before 0003 every stake had a receipt."""
    matches = apps.get_model("wuerfelkrieg", "Match").objects.using(schema_editor.connection.alias)
    matches.update(
        word=Left("word", 40),
        stake_entry=Coalesce("stake_entry", Value(0), output_field=BigIntegerField()),
    )


class Migration(migrations.Migration):
    replaces = [("wuerfelkrieg", "0004_duels")]
    dependencies = DUELS.dependencies
    operations = [
        *DUELS.operations,
        migrations.RunPython(migrations.RunPython.noop, fit_the_old_columns),
    ]
