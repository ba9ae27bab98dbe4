from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_looks_anew"),
    ]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("start", "start gold"),
                    ("top_up", "top-up"),
                    ("import", "import"),
                    ("correction", "correction"),
                    ("stake", "stake"),
                    ("payout", "payout"),
                    ("refund", "refund"),
                    ("forfeit", "forfeit"),
                    ("loss", "loss"),
                    ("put_off", "put off by the daily limit"),
                ],
                max_length=16,
                verbose_name="kind",
            ),
        ),
    ]
