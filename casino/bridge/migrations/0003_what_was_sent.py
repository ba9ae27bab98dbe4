import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bridge", "0002_what_a_click_tells"),
        ("wuerfelkrieg", "0007_english_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="identity",
            name="sent",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="server",
            name="file_stamp",
            field=models.CharField(default="", editable=False, max_length=8),
        ),
        migrations.AddIndex(
            model_name="identity",
            index=models.Index(fields=["server", "player"], name="identities_of_a_server"),
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_challenge", models.BooleanField()),
                ("written_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("waits_for", models.PositiveBigIntegerField(db_index=True, null=True)),
                (
                    "duel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="wuerfelkrieg.duel",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
