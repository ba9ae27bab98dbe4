"""A player's beginning and end."""

import secrets

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from casino import discovery
from casino.accounts import ledger, names
from casino.accounts.models import Entry, HouseRules, Player
from casino.refusal import Refusal


def create_player(name: str, password: str | None, *, is_admin: bool = False) -> Player:
    player = Player(username=names.clean_name(name), is_staff=is_admin, is_superuser=is_admin)
    player.set_password(password)
    return admit(player)


def admit(player: Player) -> Player:
    """Store a new local player, with the start gold."""
    try:
        with transaction.atomic():
            player.save()
            ledger.book(player, Entry.Kind.START, HouseRules.current().start_gold)
    except IntegrityError as error:
        raise Refusal(_("This name is taken.")) from error
    return player


def anonymise(player: Player) -> None:
    """Delete who a player was. Their entries and matches stay, so the books still add up."""
    with ledger.locked(player):
        for forget in discovery.functions("anonymise", "forget"):
            forget(player)
        player.username = f"#{player.pk}-{secrets.token_hex(4)}"
        player.name = ""
        player.last_login = None
        player.is_deleted = True
        player.is_active = player.is_staff = player.is_superuser = False
        player.set_unusable_password()
        player.save()
        player.groups.clear()
        player.user_permissions.clear()
