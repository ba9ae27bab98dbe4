"""Finds players by the start of their name, which is a range of an index on every database."""

from django.db.models import Q

from casino.accounts import names
from casino.accounts.models import Player

MOST_FOUND = 20


def name_starts_with(name: str, field: str = "login_key") -> Q:
    key = names.login_key(name).replace("\0", "")
    return Q((f"{field}__gte", key), (f"{field}__lt", key + "\U0010ffff"))


def players_called(name: str, *, only_linked: bool = False) -> list[int]:
    """Return the id of the player of that name, or else of a few whose names start with it."""
    found = Player.objects.filter(name_starts_with(name)).order_by("login_key")
    if only_linked:
        found = found.filter(gold=None)
    keys = dict(found.values_list("login_key", "pk")[:MOST_FOUND])
    exact = keys.get(names.login_key(name))
    return [exact] if exact else list(keys.values())
