"""Which tables a player of this site reaches, and where they lead back to."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from casino.accounts.models import Player
from casino.accounts.names import login_key
from casino.dicehall.models import first_table
from casino.dicehall.purses import LedgerPurse
from casino.places.models import Place
from wuerfelkrieg.formats.colours import to_plain
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.visit import Chart, Visit

CHART_SAMPLES = 100
LONGEST_TITLE = 4  # words


class SiteVisit(Visit):
    purse: LedgerPurse

    def first_table(self) -> Table | None:
        return first_table()

    def reaches(self, table: Table) -> bool:
        return (self.purse.placement(table).server_id or 0) == self.purse.circle

    def way_back(self, table: Table) -> str:
        has_own = self.came_from or table.return_to
        place_id = None if has_own else self.purse.placement(table).place_id
        place = Place.objects.sql_select(pk=place_id) if place_id else None
        return place.address if place else super().way_back(table)

    def player_named(self, name: str) -> Any:
        """Find a player by login, also with a title in front, or else by their display name."""
        words = name.split()
        for skipped in range(min(len(words), LONGEST_TITLE + 1)):
            player = self.player_with_login(" ".join(words[skipped:]))
            if player and (not skipped or login_key(to_plain(player.name)) == login_key(name)):
                return player
        return super().player_named(name)

    def player_with_login(self, login: str) -> Player | None:
        return Player.objects.filter(login_key=login_key(login), gold__isnull=False).first()

    def chart(self) -> Chart:
        return Chart(_("Your gold over time"), _("Purse"), ledger_samples(self.purse.player))


def ledger_samples(player: Player) -> list[tuple[datetime, int]]:
    """Return the purse over time: evenly spaced entries, and the highest and the lowest."""
    steps = CHART_SAMPLES - 1
    numbers = {1 + (player.last_entry - 1) * step // steps for step in range(steps + 1)}
    for order in ("total", "-total"):
        numbers.update(player.entries.order_by(order).values_list("number", flat=True)[:1])
    sampled = player.entries.filter(number__in=numbers).order_by("number")
    return list(sampled.values_list("made_at", "total"))
