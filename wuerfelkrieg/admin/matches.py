import re
from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.signals import full_name

MOST_PLAYERS_FOUND = 20


class TableFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return [(table.pk, full_name(table)) for table in Table.objects.all()]


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = ["id", "player", "stake", "state", "score", "table", "opened_at"]
    list_filter = [("table", TableFilter)]
    search_help_text = _("A player's name or how it starts, #12 for match 12, or a seed's hash.")
    fieldsets = [
        (
            None,
            {"fields": ["player", "table", "state", "stake", "payout", "opened_at", "closed_at"]},
        ),
        (_("Dice"), {"fields": ["score", "rounds", "seed_hash", "seed_once_settled", "word"]}),
    ]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """`?seed__startswith=` would spell out a secret."""
        return lookup == "table__id__exact"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("player", "table")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Match], search_term: str
    ) -> tuple[QuerySet[Match], bool]:
        term = search_term.strip().lower()
        if not term:
            return queryset, False
        if re.fullmatch("[0-9a-f]{64}", term):
            return queryset.filter(seed_hash=term), False
        # The ledger calls a match "wuerfelkrieg:12". A bare number may also be a name.
        number = re.fullmatch(r"(wuerfelkrieg:|#)?([0-9]{1,18})", term)
        players = self.players_called(search_term.strip().replace("\0", ""))
        if number and (number[1] or not players):
            return queryset.filter(pk=number[2]), False
        return queryset.filter(player__in=players).order_by("-player_id", "-opened_at"), False

    def players_called(self, name: str) -> list[Any]:
        found = all_players().filter(**{f"{get_user_model().USERNAME_FIELD}__istartswith": name})
        return list(found.values_list("pk", flat=True)[:MOST_PLAYERS_FOUND])

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with their player, whose page asks this too."""
        url_name = request.resolver_match and request.resolver_match.url_name
        return obj is not None and not str(url_name).startswith("wuerfelkrieg_")

    @admin.display(description=_("rounds won and lost"))
    def score(self, match: Match) -> str:
        return f"{match.tally.won}:{match.tally.lost}"

    @admin.display(description=_("throws, the player's first"))
    def rounds(self, match: Match) -> str:
        sorted_throws = ([sorted(throw, reverse=True) for throw in each] for each in match.rounds)
        return "\n".join(f"{mine} : {theirs}" for mine, theirs in sorted_throws)

    @admin.display(description=_("seed"))
    def seed_once_settled(self, match: Match) -> str:
        return match.revealed_seed or str(_("secret until the match is settled"))
