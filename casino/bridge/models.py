import re
import secrets
from ipaddress import ip_address
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from casino.accounts.models import Entry
from casino.accounts.names import login_key
from wuerfelkrieg.db.fields import ExactCharField
from wuerfelkrieg.db.prepared import PreparedManager
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Duel

LONGEST_NAME = 40
NOT_LISTED = _(
    "The server allows only: %(pages)s. Another page must exist there, and stand in the line "
    "WUERFELKRIEG_WAYS_BACK of dbconnect.php. Then visit the table once."
)


def new_key() -> str:
    return secrets.token_hex(32)


def new_token() -> str:
    return secrets.token_hex(16)


def new_epoch() -> str:
    """Return a random epoch: a counter would go back in time with the database."""
    return secrets.token_hex(4)


def validate_service_url(url: str) -> None:
    """Accept a plain http(s) address. Django's URLValidator refuses a container's dotless name."""
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not (is_valid and url.isascii() and url.isprintable()) or set(url) & set(" ?#@\\\"'<>`"):
        raise ValidationError(
            _("Enter the address of this service, such as http://127.0.0.1:8000."), code="invalid"
        )


def is_private(host: str) -> bool:
    """Whether the address or name is of this machine or of a private network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return bool(re.fullmatch(r"[a-z][\w-]*|.+\.(localhost|local|internal|home\.arpa)", host))


class Server(models.Model):
    """A live LoGD server whose players play here."""

    name = ExactCharField(_("name"), max_length=LONGEST_NAME, unique=True)
    service_url = models.CharField(
        _("address of this service"),
        max_length=200,
        validators=[validate_service_url],
        help_text=_("As the LoGD server reaches it, such as http://127.0.0.1:8000."),
    )
    language = models.CharField(
        _("language"), max_length=10, choices=settings.LANGUAGES, default=settings.LANGUAGE_CODE
    )
    is_active = models.BooleanField(
        _("switched on"),
        default=True,
        help_text=_("While it is off, open matches and undelivered gold wait."),
    )
    key = models.CharField(max_length=64, default=new_key, editable=False)
    epoch = models.CharField(max_length=8, default=new_epoch, editable=False)
    last_contact = models.DateTimeField(_("last contact"), null=True, editable=False)
    # Of the file that called last.
    file_version = models.PositiveIntegerField(default=1, editable=False)
    file_stamp = models.CharField(max_length=8, default="", editable=False)
    is_module = models.BooleanField(default=False, editable=False)
    # What WUERFELKRIEG_WAYS_BACK allows, if dbconnect.php has that line.
    listed_ways_back = models.TextField(default="", editable=False)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        verbose_name = _("linked server")
        verbose_name_plural = _("linked servers")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        names = dict(Server.objects.values_list("pk", "name"))
        # Stored twins may stay. The name is cut, since this runs even for one that is too long.
        if names.pop(self.pk, None) != self.name:
            key = login_key(self.name[: LONGEST_NAME + 1])
            if twin := next((name for name in names.values() if login_key(name) == key), None):
                taken = _("There is already a server called “%(name)s”.") % {"name": twin}
                raise ValidationError({"name": taken})
        # One that was linked over plain HTTP can still be switched off.
        plain = re.match(r"http://(?:\[(.*)\]|([^/:]*))", self.service_url.lower())
        if self.is_active and plain and not is_private(plain[1] or plain[2] or ""):
            message = _("Use https: over http, names and gold would cross the internet readably.")
            raise ValidationError({"service_url": message})

    def why_no_way_back(self, page: str) -> str:
        """Say why even a new upload of the file would not lead to the page, or return ""."""
        if self.is_module:
            return str(_("The file runs as a module, whose own settings choose the way back."))
        if self.listed_ways_back and page not in self.listed_ways_back.split():
            return NOT_LISTED % {"pages": self.listed_ways_back.replace(" ", ", ")}
        return ""


class Identity(models.Model):
    """An account on a linked server. Ids get used again there, so a token tells them apart."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        primary_key=True,
        related_name="identity",
        verbose_name=_("player"),
    )
    server = models.ForeignKey(
        Server,
        models.PROTECT,
        related_name="identities",
        db_index=False,
        verbose_name=_("linked server"),
    )
    # NULL once the player is deleted here.
    acctid = models.PositiveBigIntegerField(_("account id"), null=True)
    token = ExactCharField(max_length=32, unique=True, default=new_token, editable=False)
    # The cursor of the last call, and the gold in its reply. What a reply pays never goes by these.
    confirmed = models.PositiveBigIntegerField(_("last confirmed entry"), default=0)
    remainder = models.BigIntegerField(default=0)
    in_transit = models.BigIntegerField(default=0)
    # The most that the account has reported.
    dragon_kills = models.PositiveBigIntegerField(_("dragon kills"), default=0)
    # By the server's own rules for its hall of fame, and by an admin's choice here.
    is_ranked = models.BooleanField(default=True)
    is_hidden = models.BooleanField(default=False)
    # The last win that went into the server's news.
    news_on = models.DateField(null=True)
    news_entry = models.PositiveBigIntegerField(default=0)
    replaced_at = models.DateTimeField(_("replaced"), null=True, db_index=True)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        verbose_name = _("linked player")
        verbose_name_plural = _("linked players")
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["server", "acctid"], name="identities_of_an_account"),
            models.Index(fields=["server", "player"], name="identities_of_a_server"),
        ]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def login_key(self) -> str:
        """The account's login on its own server, folded for comparing."""
        # Either may hold an @. After the server is renamed, players follow with their next click.
        suffix = rf"@({re.escape(tidy(self.server.name))}(#\w+)?|[^@]*)$"
        return login_key(re.sub(suffix, "", self.player.username))


class PastEpoch(models.Model):
    """How to read a player's cursors from before the database was restored."""

    identity = models.ForeignKey(Identity, models.CASCADE, related_name="+", db_index=False)
    epoch = models.CharField(max_length=8)
    # Up to this entry, the epoch's history is also ours. NULL if we know nothing of it.
    shared = models.PositiveBigIntegerField(null=True)
    # The ledger's head once the restore had refunded the open matches.
    resume_at = models.PositiveBigIntegerField()
    # The cursor that the account came back with, if it lay in the history that was lost.
    adopted = models.PositiveBigIntegerField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["identity", "epoch"], name="one_reading_an_epoch")
        ]

    def __str__(self) -> str:
        return self.epoch


class Letter(models.Model):
    """A LoGD mail about a duel: to its rival if it is the challenge, and else to the challenger."""

    duel = models.ForeignKey(Duel, models.CASCADE, related_name="+")
    is_challenge = models.BooleanField()
    written_at = models.DateTimeField(default=timezone.now)
    # The server's id, until it is sent. A foreign key would lock that row after the players'.
    waits_for = models.PositiveBigIntegerField(null=True, db_index=True)

    objects: ClassVar[PreparedManager[Self]] = PreparedManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"letter about duel {self.duel_id}"


def with_gold(identities: QuerySet[Identity]) -> QuerySet[Any]:
    """Annotate `net`, the sum of all entries, and its parts `unconfirmed` and `unsent`."""
    return identities.annotate(
        net=_total_at("player__last_entry"),
        unconfirmed=F("remainder") + F("net") - _total_at("confirmed"),
        unsent=F("unconfirmed") - F("in_transit"),
    )


def _total_at(number: str) -> Coalesce:
    entry = Entry.objects.filter(player=OuterRef("pk"), number=OuterRef(number))
    return Coalesce(Subquery(entry.values("total")), 0)
