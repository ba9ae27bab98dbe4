"""Finds or creates the player that a call comes from."""

import re
import secrets
from datetime import timedelta
from http import HTTPStatus

from django.db import IntegrityError, transaction
from django.utils import timezone

from casino.accounts.importing.display_names import without_free_colours
from casino.accounts.models import Player
from casino.bridge.calls import Call, Rejected
from casino.bridge.models import Identity, Server
from wuerfelkrieg import duels, upkeep
from wuerfelkrieg.formats import colours
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Duel

LONGEST_LOGIN = 50
LONGEST_NAME = 255
MOST_NEW_AN_HOUR = 300


def recognise(call: Call) -> Identity | None:
    """Return the identity whose token the account holds. A copied token counts for nothing."""
    identity = Identity.objects.sql_select(token=call.cursor.token) if call.cursor else None
    if not identity or (identity.server_id, identity.acctid) != (call.server.pk, call.acctid):
        return None
    player = Player.objects.sql_select(pk=identity.player_id)
    assert player is not None
    identity.player, identity.server = player, call.server
    return identity


def start(call: Call) -> Identity:
    """Link a LoGD account to a player with an empty ledger: it is new, or has lost its cursor."""
    with transaction.atomic():
        # First visits take turns, or each would make a player.
        Server.objects.sql_select(pk=call.server.pk, for_update=True)
        if not Identity.objects.sql_select(server_id=call.server.pk, acctid=call.acctid):
            return _create(call)
        identity = _unused(call) or _create(call)
        _replace_others(identity)
    _take_challenges_off_the_board(identity)
    return identity


def _unused(call: Call) -> Identity | None:
    """Return the account's player if they never moved gold, as after a lost first reply."""
    current = call.server.identities.filter(acctid=call.acctid, replaced_at=None)
    # After a restore, a remainder may be all that is left of a player's entries.
    identity = current.filter(player__last_entry=0, remainder=0).select_related("player").first()
    # An earlier owner of the account id may still hold this token, in a backup.
    return identity if identity and identity.player.username.startswith(_username(call)) else None


def keep_current(identity: Identity, call: Call) -> None:
    """Follow a new name, title or rank, and a token that a server's backup has brought back."""
    player = identity.player
    if not player.username.startswith(_username(call)):
        _save_under_a_free_name(player, call)
    if player.name != (name := _display_name(call)):
        player.name = name
        player.save(update_fields=["name"])
    if identity.is_ranked != call.is_ranked:
        identity.is_ranked = call.is_ranked
        identity.save(update_fields=["is_ranked"])
    if identity.replaced_at:
        identity.replaced_at = None
        identity.save(update_fields=["replaced_at"])
        _replace_others(identity)
        _take_challenges_off_the_board(identity)


def _create(call: Call) -> Identity:
    joined = call.server.identities.order_by("-pk").values_list("player__date_joined", flat=True)
    for oldest in joined[MOST_NEW_AN_HOUR - 1 : MOST_NEW_AN_HOUR]:
        if timezone.now() - timedelta(hours=1) < oldest <= timezone.now():
            cause = f"this server has brought {MOST_NEW_AN_HOUR} new players within an hour"
            raise Rejected(cause, HTTPStatus.TOO_MANY_REQUESTS)
    player = Player(gold=None, name=_display_name(call))
    player.set_unusable_password()
    _save_under_a_free_name(player, call)
    return Identity.objects.create(player=player, server=call.server, acctid=call.acctid)


def _replace_others(identity: Identity) -> None:
    current = Identity.objects.filter(
        server=identity.server_id, acctid=identity.acctid, replaced_at=None
    )
    current.exclude(pk=identity.pk).update(replaced_at=timezone.now())


def _take_challenges_off_the_board(identity: Identity) -> None:
    """Call off the challenges of the account's replaced players, who cannot act on them."""
    same = Identity.objects.filter(server=identity.server_id, acctid=identity.acctid)
    for replaced in same.exclude(pk=identity.pk).exclude(replaced_at=None):
        upkeep.wind_up(duels.of(replaced.player).filter(state__in=Duel.WAITING))


def _save_under_a_free_name(player: Player, call: Call) -> None:
    only_the_name = ["username"] if player.pk else None
    player.username = _username(call)
    try:
        with transaction.atomic():
            player.save(update_fields=only_the_name)
    except IntegrityError:
        player.username += f"#{secrets.token_hex(3)}"
        player.save(update_fields=only_the_name)


def _username(call: Call) -> str:
    """Return `login@server`. Nobody can sign up with an `@`, so it takes no name from this site."""
    # Cut twice: normalising takes quadratic time, and can make one character three.
    login = tidy(_printable(call.login)[:LONGEST_LOGIN])[:LONGEST_LOGIN]
    return tidy(f"{login}@{call.server.name}")


def _display_name(call: Call) -> str:
    """Return the account's name without other editions' colours, which would print as typed."""

    def known(code: re.Match[str]) -> str:
        return code[0] if code[1] in colours.COLOURS or code[1] == "`" else ""

    name = colours.CODE.sub(known, without_free_colours(_printable(call.name)))
    return (name or colours.literal(_printable(call.login)))[:LONGEST_NAME]


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))
