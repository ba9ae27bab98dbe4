from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.accounts.models import Entry
from casino.accounts.search import players_called
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = fields = (
        "made_at",
        "player",
        "number",
        "kind",
        "amount",
        "total",
        "reference",
        "reason",
        "made_by",
    )
    search_help_text = _("A player's name, or how it starts.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).prefetch_related("player", "made_by")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Entry], search_term: str
    ) -> tuple[QuerySet[Entry], bool]:
        if search_term.strip():
            queryset = queryset.filter(player__in=players_called(search_term))
            queryset = queryset.order_by("-player_id", "-number")
        return queryset, False
