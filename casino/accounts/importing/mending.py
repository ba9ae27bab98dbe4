"""Mends the passwords of an import that was made with a wrong --edition.

Editions with one form of hash store it alike, so only the algorithm's name has to change.
"""

from typing import NamedTuple

from django.db.models import QuerySet

from casino.accounts import names
from casino.accounts.importing.display_names import display_name
from casino.accounts.models import Player
from casino.logd import passwords
from casino.logd.dumps import Account
from casino.logd.passwords import Edition, LogdHasher


class Mend(NamedTuple):
    """A player whose password was stored under the wrong edition's algorithm."""

    account: Account
    player_id: int
    stored: str
    hasher: LogdHasher

    @property
    def inner(self) -> str:
        return self.stored.partition("$")[2]

    def is_same_player(self) -> bool:
        """Check the old hash, since a namesake may have the name by now. As slow as a login."""
        return self.hasher.was_made_from(self.account.password_hash, self.inner)

    def apply(self, edition: Edition) -> bool:
        player = _never_logged_in().filter(pk=self.player_id, password=self.stored)
        # Colours go by the edition too, but a name that an admin has changed stays.
        as_imported = [display_name(self.account.name, other) for other in Edition]
        player.filter(name__in=as_imported).update(name=display_name(self.account.name, edition))
        return bool(player.update(password=f"{self.hasher.algorithm}${self.inner}"))


def mends_for(imported_before: list[Account], edition: Edition) -> list[Mend]:
    rows = _never_logged_in().values_list("login_key", "pk", "password")
    players = {key: (pk, stored) for key, pk, stored in rows}
    mends = []
    for account in imported_before:
        hasher = passwords.hasher_for(account.password_hash, edition)
        keys = map(names.login_key, [account.login, *account.other_logins])
        found = next(filter(None, map(players.get, keys)), None)
        if hasher and found and found[1].partition("$")[0] in hasher.lookalikes():
            mends.append(Mend(account, *found, hasher))
    return mends


def _never_logged_in() -> QuerySet[Player]:
    return Player.objects.filter(last_login=None, password__startswith="logd_")
