"""The search and the table filter of the admin's lists of matches and duels."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest

from wuerfelkrieg import typed
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.signals import full_name

MOST_PLAYERS_FOUND = 20


class TableFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return [(table.pk, full_name(table)) for table in Table.objects.all()]


class LookupAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_filter = [("table", TableFilter)]
    allowed_lookups = ["table__id__exact"]

    def search(self, queryset: QuerySet[Any], term: str) -> QuerySet[Any]:
        if re.fullmatch("[0-9a-f]{64}", term.lower()):
            return queryset.filter(seed_hash=term.lower())
        if named := typed.match_or_duel(term):
            is_duel, pk = named
            other = "duel" if is_duel else "match"
            return queryset.filter(**{"pk" if other == self.opts.model_name else other: pk})
        # A bare number may also be a name.
        number = re.fullmatch(r"(#)?([0-9]{1,18})", term)
        players = self.players_called(term)
        if number and (number[1] or not players):
            return queryset.filter(pk=number[2])
        return self.of_players(queryset, players)

    def players_called(self, name: str) -> list[Any]:
        found = all_players().filter(**{f"{get_user_model().USERNAME_FIELD}__istartswith": name})
        return list(found.values_list("pk", flat=True)[:MOST_PLAYERS_FOUND])

    def of_players(self, queryset: QuerySet[Any], players: list[Any]) -> QuerySet[Any]:
        return queryset.filter(player__in=players).order_by("-player_id", "-opened_at")
