from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("plain", "0002_chest")]
    operations = [
        migrations.CreateModel(
            "Regular",
            [
                (
                    "member_ptr",
                    models.OneToOneField(
                        "plain.member",
                        models.CASCADE,
                        auto_created=True,
                        parent_link=True,
                        primary_key=True,
                        serialize=False,
                    ),
                )
            ],
            options={"abstract": False},
            bases=("plain.member",),
        )
    ]
