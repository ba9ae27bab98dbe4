"""The admin's lists and pages of matches and duels, which only read, or call off a challenge."""

import re
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from wuerfelkrieg import duels, typed
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.models import Duel, Match, Table
from wuerfelkrieg.purses import all_players
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.signals import full_name

MOST_PLAYERS_FOUND = 20


class TableFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> Any:
        return [(table.pk, full_name(table)) for table in Table.objects.all()]


class WagerAdmin(ReadOnlyAdmin, LargeListAdmin):
    """The search and the table filter that both lists share."""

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


@admin.register(Match)
class MatchAdmin(WagerAdmin):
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


@admin.register(Duel)
class DuelAdmin(WagerAdmin):
    change_form_template = "wuerfelkrieg/admin/duel.html"
    list_display = ["id", "challenger", "rival", "stake", "outcome", "opened_at"]
    list_filter = ["state", *WagerAdmin.list_filter]
    allowed_lookups = ["state__exact", *WagerAdmin.allowed_lookups]
    search_help_text = _("A player's name or how it starts, #12 for duel 12, or a seed's hash.")
    fields = [
        *("challenger", "rival", "table", "state", "winner", "match"),
        *("stake", "payout", "seed_hash", "opened_at", "moved_at"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Duel]:
        return super().get_queryset(request).prefetch_related("challenger", "rival", "table")

    def of_players(self, queryset: QuerySet[Duel], players: list[Any]) -> QuerySet[Duel]:
        return queryset.filter(Q(challenger__in=players) | Q(rival__in=players))

    @admin.display(description=_("state"))
    def outcome(self, duel: Duel) -> str:
        if duel.state != Duel.State.PLAYED:
            return duel.get_state_display()
        return _("won by %(name)s") % {"name": self.winner(duel) or self.get_empty_value_display()}

    @admin.display(description=_("winner"))
    def winner(self, duel: Duel) -> Any:
        winner = duel.challenger if duel.challenger_won else duel.rival
        return winner if duel.state == Duel.State.PLAYED else self.get_empty_value_display()

    def has_view_permission(self, request: HttpRequest, obj: Duel | None = None) -> bool:
        may_call_off = request.user.has_perm("wuerfelkrieg.call_off_duel")
        return may_call_off or super().has_view_permission(request, obj)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.call_off)
        return [
            path("<int:pk>/call-off/", view, name="wuerfelkrieg_duel_call_off"),
            *super().get_urls(),
        ]

    def call_off(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.has_perm("wuerfelkrieg.call_off_duel"):
            raise PermissionDenied
        duel = get_object_or_404(Duel, pk=pk)
        try:
            if request.method == "POST":
                duels.give_back(duel, Duel.State.VOID)
                self.log_change(request, duel, gettext_noop("called off"))
                self.message_user(request, _("The challenge is called off, and its stake is back."))
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        return redirect("admin:wuerfelkrieg_duel_change", pk)
