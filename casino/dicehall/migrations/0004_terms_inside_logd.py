import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dicehall", "0003_drop_the_old_columns"),
    ]

    operations = [
        # The tables that exist keep counting real days.
        migrations.AddField(
            model_name="placement",
            name="counts_game_days",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="placement",
            name="counts_game_days",
            field=models.BooleanField(
                default=True,
                help_text="Inside LoGD, “matches a day” starts anew with each game day.",
                verbose_name="count game days",
            ),
        ),
        migrations.AddField(
            model_name="placement",
            name="gold_a_level",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Inside LoGD, 100 lets a player of level 3 stake up to 300. Leave it empty for no cap. Like game days, it needs an uploaded file that is up to date.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
                verbose_name="gold a level",
            ),
        ),
    ]
