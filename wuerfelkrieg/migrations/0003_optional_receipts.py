from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("wuerfelkrieg", "0001_squashed_0002_fresh_install"),
    ]

    operations = [
        migrations.AlterField(
            model_name="match",
            name="stake_entry",
            field=models.PositiveBigIntegerField(null=True),
        ),
    ]
