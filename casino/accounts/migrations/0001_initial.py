import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import wuerfelkrieg.db.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sign_up_is_open",
                    models.BooleanField(default=True, verbose_name="sign-up is open"),
                ),
                (
                    "start_gold",
                    models.PositiveIntegerField(
                        default=500,
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="start gold",
                    ),
                ),
                (
                    "top_up_to",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="Once a day a broke player can fill their purse up to this. 0 turns it off.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="top up to",
                    ),
                ),
                (
                    "broke_below",
                    models.PositiveIntegerField(
                        default=10,
                        help_text="A player with less gold is broke. Your smallest stake is a good choice.",
                        validators=[django.core.validators.MaxValueValidator(1000000000)],
                        verbose_name="broke below",
                    ),
                ),
            ],
            options={
                "verbose_name": "house rules",
                "verbose_name_plural": "house rules",
                "default_permissions": ["view", "change"],
            },
        ),
        migrations.CreateModel(
            name="ImportedAccount",
            fields=[
                ("fingerprint", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    wuerfelkrieg.db.fields.ExactCharField(
                        max_length=100, unique=True, verbose_name="name"
                    ),
                ),
                (
                    "login_key",
                    wuerfelkrieg.db.fields.ExactCharField(
                        editable=False, max_length=255, unique=True
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True,
                        help_text="With title and colour codes. Leave it empty to show the name.",
                        max_length=255,
                        verbose_name="display name",
                    ),
                ),
                (
                    "gold",
                    models.BigIntegerField(
                        default=0, editable=False, null=True, verbose_name="gold"
                    ),
                ),
                ("last_entry", models.PositiveBigIntegerField(default=0, editable=False)),
                ("topped_up_on", models.DateField(editable=False, null=True)),
                ("is_active", models.BooleanField(default=True, verbose_name="may log in")),
                ("is_staff", models.BooleanField(default=False, verbose_name="may use the admin")),
                (
                    "is_deleted",
                    models.BooleanField(default=False, editable=False, verbose_name="deleted"),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="joined"
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField(verbose_name="number")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("start", "start gold"),
                            ("top_up", "top-up"),
                            ("import", "import"),
                            ("correction", "correction"),
                            ("stake", "stake"),
                            ("payout", "payout"),
                            ("refund", "refund"),
                        ],
                        max_length=16,
                        verbose_name="kind",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("total", models.BigIntegerField(verbose_name="running total")),
                (
                    "reference",
                    models.CharField(blank=True, max_length=64, verbose_name="reference"),
                ),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                (
                    "made_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="made by",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "ledger entry",
                "verbose_name_plural": "ledger entries",
                "default_permissions": ["view"],
            },
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("gold__gte", 0)), name="purse_is_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("player", "number"), name="one_entry_a_number"
            ),
        ),
    ]
