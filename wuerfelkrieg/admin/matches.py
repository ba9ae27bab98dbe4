import re

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.accounts.search import players_called
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.models import Match


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = ["id", "player", "stake", "state", "score", "table", "opened_at"]
    list_filter = ["table"]
    search_help_text = _("A player's name or how it starts, a match's number, or a seed's hash.")
    fieldsets = [
        (
            None,
            {"fields": ["player", "table", "state", "stake", "payout", "opened_at", "closed_at"]},
        ),
        (_("Dice"), {"fields": ["score", "rounds", "seed_hash", "seed_once_settled", "word"]}),
    ]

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
        if number and (numbered := queryset.filter(pk=number[2])).exists():
            return numbered, False
        theirs = queryset.filter(player__in=players_called(term))
        return theirs.order_by("-player_id", "-opened_at"), False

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
