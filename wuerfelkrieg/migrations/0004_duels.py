import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import wuerfelkrieg.db.fields


class Migration(migrations.Migration):
    dependencies = [
        ("wuerfelkrieg", "0003_optional_receipts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="allows_duels",
            field=models.BooleanField(
                default=True,
                help_text="Players may challenge each other. A duel pays at most 200 percent.",
                verbose_name="duels",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="word",
            field=models.CharField(blank=True, max_length=81, verbose_name="lucky word"),
        ),
        migrations.CreateModel(
            name="Duel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("circle", models.PositiveBigIntegerField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("unconfirmed", "waiting for its stake"),
                            ("offered", "waiting for a taker"),
                            ("taken", "under way"),
                            ("played", "played"),
                            ("withdrawn", "withdrawn"),
                            ("declined", "declined"),
                            ("expired", "expired"),
                            ("void", "called off"),
                        ],
                        max_length=12,
                        verbose_name="state",
                    ),
                ),
                ("challenger_won", models.BooleanField(default=False)),
                ("is_untold", models.BooleanField(default=False)),
                ("is_untold_to_taker", models.BooleanField(default=False)),
                ("stake", models.PositiveBigIntegerField(verbose_name="stake")),
                ("payout", models.PositiveBigIntegerField(verbose_name="a win pays")),
                ("seed", models.CharField(max_length=64)),
                (
                    "seed_hash",
                    wuerfelkrieg.db.fields.ExactCharField(
                        max_length=64, unique=True, verbose_name="hash of the seed"
                    ),
                ),
                ("word", models.CharField(blank=True, max_length=40, verbose_name="lucky word")),
                ("stake_entry", models.PositiveBigIntegerField(null=True)),
                ("closing_entry", models.PositiveBigIntegerField(null=True)),
                (
                    "opened_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                (
                    "moved_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="last change"
                    ),
                ),
                (
                    "challenger",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="challenger",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="rival",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="wuerfelkrieg.table",
                        verbose_name="table",
                    ),
                ),
            ],
            options={
                "verbose_name": "duel",
                "verbose_name_plural": "duels",
                "permissions": [("call_off_duel", "Can call off a challenge")],
                "default_permissions": ["view"],
            },
        ),
        migrations.AddField(
            model_name="match",
            name="duel",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="wuerfelkrieg.duel",
                verbose_name="duel",
            ),
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(fields=["circle", "state", "moved_at"], name="duels_by_state"),
        ),
        migrations.AddConstraint(
            model_name="duel",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "payout__lte",
                        django.db.models.expressions.CombinedExpression(
                            models.Value(2), "*", models.F("stake")
                        ),
                    )
                ),
                name="a_duel_makes_no_gold",
            ),
        ),
    ]
