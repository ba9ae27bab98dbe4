from django.db import migrations

from wuerfelkrieg.db.resumable import ResumableMigration


class Migration(ResumableMigration):
    dependencies = [("bridge", "0005_remainder_and_gold_in_transit")]

    operations = [
        migrations.RemoveField("identity", "sent"),
        migrations.RemoveField("identity", "best_hit"),
        migrations.RemoveField("identity", "has_rebirth_gear"),
    ]
