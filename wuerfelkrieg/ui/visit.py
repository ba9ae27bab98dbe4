from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Q
from django.shortcuts import resolve_url
from django.utils.translation import gettext as _

from wuerfelkrieg import duels, typed
from wuerfelkrieg.formats.text import tidy
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.models.table import SLUG
from wuerfelkrieg.purses import Purse, all_players, display_name, purse_of, who_is_active
from wuerfelkrieg.refusal import Refusal


class Chart(NamedTuple):
    caption: str
    name: str
    points: list[tuple[datetime, int]]


@dataclass
class Visit:
    """One click, as a host hands it to the game. A host with several rooms extends it."""

    purse: Purse
    # The query string's fields, overridden by the posted form's.
    fields: Mapping[str, str]
    # False where a request may only read, as a GET.
    may_act: bool
    # The host's page that `?next=` names. "Back" then leads there.
    came_from: str = ""

    # How many matches a page lists.
    page_size = 10
    # If true, the game never links to another table, since the host decides who gets there.
    has_gated_tables = False

    def number(self, name: str) -> int:
        """Return a field as a number that every database can look up, or 0, which finds no row."""
        text = self.fields.get(name, "")
        return int(text) if len(text) <= 18 and text.isascii() and text.isdigit() else 0

    def text(self, name: str) -> str:
        """Return a field, cut if it is far too long, such as to show a refused entry again."""
        return self.fields.get(name, "")[: typed.LONGEST_FIELD]

    def own_match(self) -> Match | None:
        return Match.objects.sql_select(pk=self.number("match"), player_id=self.purse.player.pk)

    def finished_match(self, **equal: str | int) -> Match | None:
        """Find a finished match that the player took part in, as seen from their side."""
        player = self.purse.player
        theirs = Match.objects.filter(Q(player=player) | Q(duel__challenger=player), open_for=None)
        match = theirs.filter(**equal).first()
        return match and duels.seen_by(player, match)

    def wager(self, table: Table) -> tuple[int, str, str]:
        """Read the amount, the seal and the lucky word from the stake form."""
        if "pays" in self.fields and self.number("pays") != table.payout_percent:
            raise Refusal(_("The table's payout has just changed, so nothing was staked."))
        amount, word = typed.stake(self.fields["stake"]), self.fields.get("word", "")
        return amount, self.fields.get("hash", ""), typed.lucky_word(word)

    @cached_property
    def table(self) -> Table | None:
        """The table that the click names, or else the host's first."""
        if not (slug := self.fields.get("table", "").strip().lower()):
            return self.first_table()
        table = Table.objects.sql_select(slug=slug) if SLUG.match(slug) else None
        return table if table and self.reaches(table) else None

    def first_table(self) -> Table | None:
        return Table.objects.first()

    def reaches(self, table: Table) -> bool:
        return True

    @property
    def home(self) -> str:
        """Where "Back" leads if nothing else says so."""
        return resolve_url(str(settings.WUERFELKRIEG_RETURN_TO))

    def way_back(self, table: Table) -> str:
        return self.came_from or table.return_to or self.home

    def player_named(self, name: str) -> Any:
        """Find a challenge's rival by the name that the game shows, or else by login."""
        shown = {
            user: text
            for user in self.purse.users_called(name)
            if user.is_active and (text := _shown_name(user)).casefold() == name.casefold()
        }
        field = get_user_model().USERNAME_FIELD
        logins = [all_players().filter(Q((f"{field}__{how}", name))) for how in ("exact", "iexact")]
        for users in [user for user in shown if shown[user] == name], shown, *logins:
            if found := [user for user in users if purse_of(user).circle == self.purse.circle]:
                found = [user for user in found if user.get_username() == name] or found
                if len(found) > 1:
                    message = _("More than one player is called “%(name)s”. Try their login.")
                    raise Refusal(message % {"name": name})
                return found[0]
        return None

    def who_ranks(self, player: str = "player") -> Q:
        """Return a filter for the rows whose field `player` names somebody whom others may see."""
        return who_is_active(player)

    def challenge_note(self) -> str:
        """Return what the host has to tell a player who posts a challenge."""
        return ""

    def chart(self) -> Chart | None:
        """Return the player's gold over time, if the host keeps a ledger."""
        return None


def _shown_name(user: Any) -> str:
    try:
        return tidy(display_name(user))
    except ObjectDoesNotExist:  # such as an admin without the host's profile
        return ""
