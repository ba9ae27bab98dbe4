"""Release 1 also gave a table a place and a server; `casino.dicehall` takes those over."""

from typing import Any

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import wuerfelkrieg.db.fields
import wuerfelkrieg.formats.addresses
import wuerfelkrieg.models.table


def furnish(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("wuerfelkrieg", "Table").objects
    tables.using(schema_editor.connection.alias).create(slug="house", name="Der große Tisch")


class Migration(migrations.Migration):
    initial = True

    replaces = [("wuerfelkrieg", "0001_initial"), ("wuerfelkrieg", "0002_fresh_install")]

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="NextSeed",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Table",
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
                        help_text="“cellar” makes the address wuerfelkrieg.php?table=cellar.",
                        max_length=50,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z0-9_-]{1,50}\\Z", "Use only a-z, digits, - and _."
                            )
                        ],
                        verbose_name="short name",
                    ),
                ),
                (
                    "is_open",
                    models.BooleanField(
                        default=True,
                        help_text="Matches under way can be finished at a closed table.",
                        verbose_name="open",
                    ),
                ),
                (
                    "return_to",
                    models.CharField(
                        blank=True,
                        help_text="A page such as inn.php, or a URL, for “Zurück” to lead to instead.",
                        max_length=200,
                        validators=[wuerfelkrieg.formats.addresses.validate_address],
                        verbose_name="other way back",
                    ),
                ),
                (
                    "stakes",
                    models.CharField(
                        default="10, 50, 100, 250, 500, 1000",
                        help_text="Whole numbers, with commas between them.",
                        max_length=200,
                        validators=[wuerfelkrieg.models.table.validate_stakes],
                        verbose_name="stakes",
                    ),
                ),
                (
                    "payout_percent",
                    models.PositiveSmallIntegerField(
                        default=200,
                        help_text="What a win pays back, the stake included. Fractions of a coin round down.",
                        validators=[
                            django.core.validators.MinValueValidator(100),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="payout in percent",
                    ),
                ),
                (
                    "daily_limit",
                    models.PositiveIntegerField(
                        blank=True,
                        help_text="For each player. Leave it empty for no limit.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="matches a day",
                    ),
                ),
                (
                    "news_threshold",
                    models.PositiveIntegerField(
                        blank=True,
                        default=250,
                        help_text="Winning this much on top of the stake is news. Leave it empty for no news.",
                        null=True,
                        verbose_name="big win from",
                    ),
                ),
                (
                    "opponent",
                    models.CharField(default="`qGrimbald", max_length=100, verbose_name="opponent"),
                ),
                (
                    "welcome_text",
                    models.TextField(
                        blank=True,
                        help_text="Leave it empty for the built-in text.",
                        max_length=2000,
                        verbose_name="welcome",
                    ),
                ),
                (
                    "win_text",
                    models.TextField(
                        blank=True,
                        help_text="Leave it empty for the built-in text.",
                        max_length=2000,
                        verbose_name="after a win",
                    ),
                ),
                (
                    "loss_text",
                    models.TextField(
                        blank=True,
                        help_text="Leave it empty for the built-in text.",
                        max_length=2000,
                        verbose_name="after a loss",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "under way"),
                            ("won", "won"),
                            ("lost", "lost"),
                            ("forfeited", "forfeited"),
                            ("void", "called off"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("stake", models.PositiveBigIntegerField(verbose_name="stake")),
                ("payout", models.PositiveBigIntegerField(verbose_name="a win pays")),
                ("opponent", models.CharField(max_length=100, verbose_name="opponent")),
                ("way_back", models.CharField(max_length=200, verbose_name="way back")),
                ("seed", models.CharField(max_length=64)),
                (
                    "seed_hash",
                    wuerfelkrieg.db.fields.ExactCharField(
                        max_length=64, unique=True, verbose_name="hash of the seed"
                    ),
                ),
                ("word", models.CharField(blank=True, max_length=40, verbose_name="lucky word")),
                ("throws", models.TextField(blank=True, verbose_name="throws")),
                ("stake_entry", models.PositiveBigIntegerField()),
                ("closing_entry", models.PositiveBigIntegerField(null=True)),
                (
                    "opened_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                ("closed_at", models.DateTimeField(null=True, verbose_name="closed")),
                (
                    "open_for",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="wuerfelkrieg.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
                "default_permissions": ["view"],
                "indexes": [
                    models.Index(fields=["player", "opened_at"], name="matches_of_a_player")
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(
                                ("open_for", models.F("player")),
                                ("open_for__isnull", False),
                                ("state", "open"),
                            ),
                            models.Q(
                                models.Q(("state", "open"), _negated=True),
                                ("open_for__isnull", True),
                            ),
                            _connector="OR",
                        ),
                        name="an_open_match_holds_its_player",
                    )
                ],
            },
        ),
        migrations.RunPython(furnish, migrations.RunPython.noop),
    ]
