from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def delete_matches_without_a_player(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("wuerfelkrieg", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(player=None).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("wuerfelkrieg", "0005_reversible_duels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="open_for",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                fields=["circle", "state", "table", "rival"], name="duels_on_a_board"
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                fields=["challenger", "state", "moved_at"], name="duels_of_a_challenger"
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["rival", "state", "moved_at"], name="duels_of_a_rival"),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["challenger", "rival", "state"], name="duels_of_a_pair"),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["challenger", "is_untold"], name="duels_untold"),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                fields=["rival", "is_untold_to_taker"], name="duels_untold_to_taker"
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="challenger",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="challenger",
            ),
        ),
        migrations.AlterField(
            model_name="duel",
            name="rival",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
                verbose_name="rival",
            ),
        ),
        migrations.RunPython(migrations.RunPython.noop, delete_matches_without_a_player),
    ]
