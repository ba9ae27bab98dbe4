from django.db import migrations, models

from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [("wuerfelkrieg", "0007_english_table")]
    operations = [
        migrations.AddField("match", "closed_on", models.DateField(null=True)),
        migrations.AddField("duel", "moved_on", models.DateField(null=True)),
    ]
