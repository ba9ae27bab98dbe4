from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from wuerfelkrieg import duels
from wuerfelkrieg.admin.lookups import LookupAdmin
from wuerfelkrieg.models import Duel
from wuerfelkrieg.refusal import Refusal


@admin.register(Duel)
class DuelAdmin(LookupAdmin):
    change_form_template = "wuerfelkrieg/admin/duel.html"
    list_display = ["id", "challenger", "rival", "stake", "outcome", "opened_at"]
    list_filter = ["state", *LookupAdmin.list_filter]
    allowed_lookups = ["state__exact", *LookupAdmin.allowed_lookups]
    search_help_text = _("A player's name or how it starts, #12 for duel 12, or a seed's hash.")
    fields = [
        *("challenger", "rival", "table", "state", "winner", "its_match"),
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

    @admin.display(description=_("match"))
    def its_match(self, duel: Duel) -> str:
        if not (match := getattr(duel, "match", None)):
            return self.get_empty_value_display()
        page = reverse("admin:wuerfelkrieg_match_change", args=[match.pk])
        return format_html('<a href="{}">{}</a>', page, match)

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
