import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("dicehall", "0005_no_duels_unasked"),
    ]

    operations = [
        migrations.AlterField(
            model_name="placement",
            name="gold_a_level",
            field=models.PositiveIntegerField(
                blank=True,
                help_text="Inside LoGD, 100 lets a player of level 3 stake up to 300. Empty for no cap.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
                verbose_name="gold a level",
            ),
        ),
    ]
