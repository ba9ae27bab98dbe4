from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wuerfelkrieg_records", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="standing",
            name="duel_wins",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tableday",
            name="duel_paid",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tableday",
            name="duel_staked",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tableday",
            name="duels",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["circle", "period", "duel_wins", "player"], name="ranking_by_duel_wins"
            ),
        ),
    ]
