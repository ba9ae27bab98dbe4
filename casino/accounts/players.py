"""Creates, shuts out and deletes players."""

import secrets

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from casino.accounts import ledger, login_locks, names, signals
from casino.accounts.models import Entry, HouseRules, Player
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.refusal import Refusal


def check_new_name(name: str, *, renamed: Player | None = None) -> None:
    names.validate_new_name(name)
    others = Player.objects.exclude(pk=renamed.pk) if renamed else Player.objects.all()
    if others.filter(login_key=names.login_key(name)).exists():
        raise ValidationError(_("This name is taken."), code="taken")
    if twin := others.filter(look=names.look_of(name)).first():
        message = _("This name looks too much like that of the player %(name)s.")
        raise ValidationError(message, code="confusable", params={"name": twin})


def create_player(name: str, password: str | None, *, is_admin: bool = False) -> Player:
    player = Player(username=tidy(name), is_staff=is_admin, is_superuser=is_admin)
    player.set_password(password)
    return admit(player)


def admit(player: Player) -> Player:
    """Store a new local player, with the start gold."""
    try:
        with transaction.atomic():
            player.save()
            give_start_gold(player)
    except IntegrityError as error:
        raise Refusal(_("This name is taken.")) from error
    return player


@transaction.atomic(savepoint=False)
def give_start_gold(player: Player) -> None:
    ledger.book(player, Entry.Kind.START, HouseRules.current().start_gold)


def is_last_superuser(player: Player) -> bool:
    return list(Player.objects.in_charge()[:2]) == [player]


def delete_own_account(player: Player) -> None:
    """Anonymise a player at their own wish. Raise Refusal for the last superuser."""
    if not is_last_superuser(player):
        signals.player_leaving.send(Player, player=player)
    # In one transaction: a player who was only shut out could not try again.
    with transaction.atomic():
        if player.is_superuser:  # the last two may try at the same moment
            list(Player.objects.in_charge().select_for_update().order_by("pk"))
            if is_last_superuser(player):
                raise Refusal(_("You are the last superuser. Make another one first."))
        anonymise(player)


def shut_out(player: Player) -> None:
    """Stop a player from logging in. Once this is committed, the game ends their duels."""
    player.is_active = False
    player.save(update_fields=["is_active"])


def anonymise(player: Player) -> None:
    """Delete a player's name and login. Entries and matches stay, so the books still add up."""
    shut_out(player)
    with ledger.locked(player):
        signals.player_forgotten.send(Player, player=player)
        login_locks.lift(player)
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk)
        ).update(object_repr=f"#{player.pk}")
        player.username = f"#{player.pk}-{secrets.token_hex(4)}"
        player.name = ""
        player.last_login = player.banned_until = None
        player.is_deleted = True
        player.is_staff = player.is_superuser = False
        player.set_unusable_password()
        player.save()
        player.groups.clear()
        player.user_permissions.clear()
