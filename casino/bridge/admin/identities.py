"""The admin's list of linked players, where a lost cursor is settled."""

import re
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from casino.accounts.search import players_called
from casino.bridge import settling
from casino.bridge.models import Identity, PastEpoch, with_gold
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match
from wuerfelkrieg.refusal import Refusal


class ToDoFilter(admin.SimpleListFilter):
    title = _("needs attention")
    parameter_name = "left"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [
            ("behind", _("with something left behind")),
            ("ahead", _("played on after the backup")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Identity]) -> QuerySet[Identity]:
        if self.value() == "ahead":
            return queryset.filter(
                pk__in=PastEpoch.objects.exclude(adopted=None).values("identity")
            )
        held = Duel.objects.filter(challenger=OuterRef("pk"), state__in=Duel.LIVE)
        leftovers = ~Q(unconfirmed=0, unsent=0) | Q(open_stake__isnull=False) | Exists(held)
        return queryset.filter(leftovers, replaced_at__isnull=False) if self.value() else queryset


def _gold_column(name: str, heading: Any) -> Any:
    return admin.display(description=heading)(lambda row: grouped(getattr(row, name) or 0))


@admin.register(Identity)
class IdentityAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = [
        "account",
        _gold_column("unsent", _("never sent")),
        _gold_column("unconfirmed", _("not confirmed")),
        _gold_column("net", _("gold moved")),
        _gold_column("open_stake", _("open stake")),
    ]
    list_display_links = None
    list_filter = [ToDoFilter, "server"]
    allowed_lookups = ["left", "server__id__exact"]
    actions: Any = ["hide", "show", "settle_arrived", "settle_lost"]
    search_help_text = _("A player's name, or how it starts.")

    def get_queryset(self, request: HttpRequest) -> Any:
        identities = super().get_queryset(request).prefetch_related("player")
        stake = Match.objects.filter(open_for=OuterRef("pk")).values("stake")
        return with_gold(identities).annotate(open_stake=Subquery(stake))

    def search(self, queryset: QuerySet[Identity], term: str) -> QuerySet[Identity]:
        return queryset.filter(player__in=players_called(term, only_linked=True))

    def response_action(self, request: HttpRequest, queryset: QuerySet[Identity]) -> Any:
        # Django hands the ticked rows' numbers to the database unchecked.
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(re.fullmatch("[0-9]{1,18}", number) for number in ticked):
            raise BadRequest
        return super().response_action(request, queryset)

    @admin.display(description=_("player"))
    def account(self, identity: Identity) -> str:
        return render_to_string("bridge/account.html", {"identity": identity})

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_player")

    @admin.action(description=_("Hide from the hall of fame"), permissions=["hide"])
    def hide(self, request: HttpRequest, identities: QuerySet[Identity]) -> None:
        self._set_hidden(request, identities, True)

    @admin.action(description=_("Stop hiding from the hall of fame"), permissions=["hide"])
    def show(self, request: HttpRequest, identities: QuerySet[Identity]) -> None:
        self._set_hidden(request, identities, False)

    def _set_hidden(self, request: HttpRequest, chosen: QuerySet[Identity], hidden: bool) -> None:
        count = chosen.update(is_hidden=hidden)
        self.message_user(request, _("Players changed: %(count)d") % {"count": count})

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.correct_gold")

    @admin.action(description=_("Settle: the gold had arrived"), permissions=["settle"])
    def settle_arrived(self, request: HttpRequest, identities: QuerySet[Identity]) -> Any:
        return self._settle(request, identities, had_arrived=True)

    @admin.action(description=_("Settle: the gold never arrived"), permissions=["settle"])
    def settle_lost(self, request: HttpRequest, identities: QuerySet[Identity]) -> Any:
        return self._settle(request, identities, had_arrived=False)

    def _settle(self, request: Any, identities: QuerySet[Identity], had_arrived: bool) -> Any:
        """Ask for a confirmation first, and settle once that is posted."""
        if "confirmed" not in request.POST:
            context = {"identities": identities, "had_arrived": had_arrived, "opts": self.opts}
            context |= self.admin_site.each_context(request) | {"title": _("Settle these players?")}
            return TemplateResponse(request, "bridge/settle.html", context)
        for identity in identities:
            try:
                gold = settling.settle(identity, had_arrived=had_arrived, made_by=request.user)
            except Refusal as refusal:
                self.message_user(request, f"{identity}: {refusal}", messages.WARNING)
            else:
                passed_on = _("%(gold)s gold goes to the account's new player.")
                self.message_user(request, f"{identity}: {passed_on % {'gold': grouped(gold)}}")
        return None
