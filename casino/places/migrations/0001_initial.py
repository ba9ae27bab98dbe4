import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import casino.places.models
import wuerfelkrieg.db.fields
import wuerfelkrieg.formats.addresses


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "slug",
                    wuerfelkrieg.db.fields.ExactCharField(
                        help_text="“cellar” makes the page cellar.php.",
                        max_length=50,
                        unique=True,
                        validators=[casino.places.models.validate_free_slug],
                        verbose_name="address",
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True,
                        help_text="LoGD's colour codes work here.",
                        max_length=5000,
                        verbose_name="text",
                    ),
                ),
                (
                    "shows_news",
                    models.BooleanField(default=False, verbose_name="shows recent big wins"),
                ),
            ],
            options={
                "verbose_name": "place",
                "verbose_name_plural": "places",
            },
        ),
        migrations.CreateModel(
            name="BigWin",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=100)),
                ("winnings", models.PositiveBigIntegerField()),
                ("won_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="PlaceNav",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "label",
                    models.CharField(
                        help_text="The letter before a ? is the hotkey: Z?Zurück",
                        max_length=100,
                        verbose_name="label",
                    ),
                ),
                (
                    "address",
                    models.CharField(
                        blank=True,
                        help_text="A page such as inn.php, or a URL. Leave it empty for a heading.",
                        max_length=200,
                        validators=[wuerfelkrieg.formats.addresses.validate_address],
                        verbose_name="leads to",
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(default=100, verbose_name="position"),
                ),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="navs",
                        to="places.place",
                    ),
                ),
            ],
            options={
                "verbose_name": "nav",
                "verbose_name_plural": "navs",
                "ordering": ["position", "pk"],
            },
        ),
    ]
