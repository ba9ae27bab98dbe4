from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from casino.accounts import names
from wuerfelkrieg.db.fields import ExactCharField
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.text import tidy

LEDGER_FIELDS = frozenset({"gold", "last_entry", "topped_up_on"})


class PlayerManager(PreparedManager["Player"], BaseUserManager["Player"]):
    def in_charge(self) -> models.QuerySet["Player"]:
        """Return the superusers who can log in to the admin."""
        superusers = self.filter(is_active=True, is_staff=True, is_superuser=True)
        return superusers.exclude(banned_until__gt=timezone.now())

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(login_key=names.login_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        return self.create(
            username=tidy(username),
            password=make_password(password),
            is_staff=True,
            is_superuser=True,
        )


class Player(AbstractBaseUser, PermissionsMixin):
    username = ExactCharField(_("name"), max_length=100, unique=True)
    login_key = ExactCharField(max_length=255, unique=True, editable=False)
    look = ExactCharField(max_length=255, db_index=True, db_default="", editable=False)
    name = models.CharField(
        _("display name"),
        max_length=255,
        blank=True,
        validators=[colours.validate_visible],
        help_text=_("With title and colour codes. Leave it empty to show the name."),
    )
    # NULL for a linked player, whose gold lies on a LoGD server.
    gold = models.BigIntegerField(_("gold"), null=True, default=0, editable=False)
    last_entry = models.PositiveBigIntegerField(default=0, editable=False)
    topped_up_on = models.DateField(null=True, editable=False)
    is_active = models.BooleanField(_("may log in"), default=True)
    banned_until = models.DateTimeField(
        _("banned until"),
        null=True,
        blank=True,
        help_text=_("A ban from the old LoGD server. Empty the field to end it now."),
    )
    # A login lasts only while this stays the same, so lifting a ban revives none.
    login_epoch = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    is_deleted = models.BooleanField(_("deleted"), default=False, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        permissions = [("correct_gold", "Can correct gold")]
        constraints = [
            models.CheckConstraint(condition=models.Q(gold__gte=0), name="purse_is_not_negative")
        ]

    def save(self, **options: Any) -> None:
        self.login_key, self.look = names.login_key(self.username), names.look_of(self.username)
        if not self._state.adding and options.get("update_fields") is None:
            # A form saves the whole row as it was read, which would undo a match played since.
            fields = {field.name for field in self._meta.concrete_fields if not field.primary_key}
            options["update_fields"] = fields - LEDGER_FIELDS
        elif "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "login_key", "look"}
        super().save(**options)

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}{self.login_epoch or ''}"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return tidy(username)

    @property
    def is_linked(self) -> bool:
        return self.gold is None

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def display_name(self) -> str:
        """Return the name that other players see, with colour codes."""
        if self.is_deleted:
            return str(_("Anonymous"))
        return self.name or colours.literal(self.username)
