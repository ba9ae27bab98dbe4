from django.db import migrations, models

import wuerfelkrieg.formats.colours
from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [
        ("accounts", "0005_losses_and_gold_put_off"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="banned_until",
            field=models.DateTimeField(
                blank=True,
                help_text="A ban from the old LoGD server. Empty the field to end it now.",
                null=True,
                verbose_name="banned until",
            ),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(
                blank=True,
                help_text="With title and colour codes. Leave it empty to show the name.",
                max_length=255,
                validators=[wuerfelkrieg.formats.colours.validate_visible],
                verbose_name="display name",
            ),
        ),
    ]
