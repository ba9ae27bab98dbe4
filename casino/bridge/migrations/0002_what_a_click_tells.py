from typing import Any

from django.db import migrations, models

from casino.accounts.importing.display_names import without_free_colours


def mend_free_colours(apps: Any, schema_editor: Any) -> None:
    """A click mends a name too, but the hall of fame also shows those who stay away."""
    linked = apps.get_model("accounts", "Player").objects.filter(gold=None)
    for pk, name in list(linked.filter(name__contains="#").values_list("pk", "name")):
        linked.filter(pk=pk).update(name=without_free_colours(name))


class Migration(migrations.Migration):
    dependencies = [
        ("bridge", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="identity",
            name="best_hit",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="identity",
            name="has_rebirth_gear",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="identity",
            name="is_hidden",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="identity",
            name="is_ranked",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="identity",
            name="news_entry",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="identity",
            name="news_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="server",
            name="file_version",
            field=models.PositiveIntegerField(default=1, editable=False),
        ),
        migrations.RunPython(mend_free_colours, migrations.RunPython.noop),
    ]
