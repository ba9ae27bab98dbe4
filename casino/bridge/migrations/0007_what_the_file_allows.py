from django.db import migrations, models

from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [
        ("bridge", "0006_drop_sent_and_rebirth_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="server",
            name="is_module",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="server",
            name="listed_ways_back",
            field=models.TextField(default="", editable=False),
        ),
    ]
