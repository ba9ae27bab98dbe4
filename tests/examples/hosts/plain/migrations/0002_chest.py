from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("plain", "0001_initial")]
    operations = [
        migrations.CreateModel(
            "Chest",
            [
                ("id", models.AutoField(primary_key=True, serialize=False)),
                ("coins", models.IntegerField()),
            ],
        ),
        migrations.AddField(
            "member",
            "chest",
            models.OneToOneField("plain.chest", models.SET_NULL, null=True, related_name="+"),
        ),
    ]
