from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import Q
from django.shortcuts import resolve_url

from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.models.table import SLUG
from wuerfelkrieg.purses import Purse


class Chart(NamedTuple):
    caption: str
    name: str
    points: list[tuple[datetime, int]]


@dataclass
class Visit:
    """One click, as a host hands it to the game. A host with several rooms extends it."""

    purse: Purse
    # The query's fields, and over them the form's.
    fields: Mapping[str, str]
    # False where a request may only read, as a GET.
    may_act: bool

    # How many matches a page lists.
    page_size = 10

    def number(self, name: str) -> int | None:
        """The field as a number that every database can look up."""
        text = self.fields.get(name, "")
        return int(text) if len(text) <= 18 and text.isascii() and text.isdigit() else None

    def own_match(self, name: str = "match") -> Match | None:
        number = self.number(name)
        return Match.objects.fetch(pk=number, player_id=self.purse.player.pk) if number else None

    @cached_property
    def table(self) -> Table | None:
        """The table that the click names, or else the host's first."""
        if not (slug := self.fields.get("table", "").strip().lower()):
            return self.first_table()
        table = Table.objects.fetch(slug=slug) if SLUG.match(slug) else None
        return table if table and self.reaches(table) else None

    def first_table(self) -> Table | None:
        return Table.objects.first()

    def reaches(self, table: Table) -> bool:
        return True

    @property
    def home(self) -> str:
        """The way back of last resort."""
        return resolve_url(str(settings.WUERFELKRIEG_RETURN_TO))

    def way_back(self, table: Table) -> str:
        return table.return_to or self.home

    def who_ranks(self) -> Q:
        """Which rows with a `player` the hall of fame may show."""
        can_be_shut_out = any(field.name == "is_active" for field in get_user_model()._meta.fields)
        return Q(player__is_active=True) if can_be_shut_out else Q()

    def chart(self) -> Chart | None:
        """The player's gold over time, where the host keeps a ledger."""
        return None
