from django.db import migrations, models

import wuerfelkrieg.formats.colours
from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [
        ("places", "0002_fresh_install"),
    ]

    operations = [
        migrations.AddField(
            model_name="place",
            name="in_footer",
            field=models.BooleanField(
                default=False,
                help_text="For an “Impressum” or a privacy notice.",
                verbose_name="linked from every page's footer",
            ),
        ),
        migrations.AlterField(
            model_name="place",
            name="name",
            field=models.CharField(
                max_length=100,
                validators=[wuerfelkrieg.formats.colours.validate_visible],
                verbose_name="name",
            ),
        ),
        migrations.AlterField(
            model_name="place",
            name="text",
            field=models.TextField(
                blank=True,
                help_text="LoGD's colour codes work here.",
                max_length=50000,
                verbose_name="text",
            ),
        ),
        migrations.AlterField(
            model_name="placenav",
            name="label",
            field=models.CharField(
                help_text="The letter before a ? is the hotkey: Z?Zurück",
                max_length=100,
                validators=[wuerfelkrieg.formats.colours.validate_visible],
                verbose_name="label",
            ),
        ),
    ]
