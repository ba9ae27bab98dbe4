from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg.admin.lookups import LookupAdmin
from wuerfelkrieg.models import Match


@admin.register(Match)
class MatchAdmin(LookupAdmin):
    list_display = ["id", "player", "stake", "state", "score", "table", "opened_at"]
    search_help_text = _("A player's name or how it starts, #12 for match 12, or a seed's hash.")
    fieldsets = [
        (
            None,
            {
                "fields": [
                    "player",
                    "table",
                    "duel",
                    "state",
                    "stake",
                    "payout",
                    "opened_at",
                    "closed_at",
                ]
            },
        ),
        (_("Dice"), {"fields": ["score", "rounds", "seed_hash", "seed_once_settled", "word"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("player", "table")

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
