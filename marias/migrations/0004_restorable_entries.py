import django.db.models.deletion
from django.db import migrations, models

from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [
        ("marias", "0003_renonc_and_payments"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="arrival",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="is_deleted",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="entry",
            name="sheet",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="all_entries",
                to="marias.sheet",
            ),
        ),
    ]
