"""The read-only lists of ledger entries, matches and duels, searched by a player's name."""

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from casino.accounts.models import Entry
from casino.accounts.search import players_called
from wuerfelkrieg.admin.wagers import DuelAdmin, MatchAdmin
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match

# By the start of a reference: "wuerfelkrieg:12" is a match.
REFERRED_TO: dict[str, type[Model]] = {"wuerfelkrieg": Match, "duel": Duel}


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = fields = ("made_at", "player", "number", "kind", "change", "cause", "purse")
    search_help_text = _("A player's name, or how it starts.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).prefetch_related("player", "made_by")

    def search(self, queryset: QuerySet[Entry], term: str) -> QuerySet[Entry]:
        return queryset.filter(player__in=players_called(term)).order_by("-player_id", "-number")

    @admin.display(description=_("amount"))
    def change(self, entry: Entry) -> str:
        return _signed(entry.amount)

    @admin.display(description=_("what for"))
    def cause(self, entry: Entry) -> str:
        if entry.made_by:
            return f"{entry.made_by}: {entry.reason}"
        kind, _colon, number = entry.reference.partition(":")
        if not (model := REFERRED_TO.get(kind)):
            return entry.reason or entry.reference
        page = reverse(f"admin:wuerfelkrieg_{model._meta.model_name}_change", args=[number])
        name = capfirst(model._meta.verbose_name)
        return format_html('<a href="{}">{} {}</a>', page, name, number)

    @admin.display(description=_("purse afterwards"))
    def purse(self, entry: Entry) -> str:
        if not entry.player.is_linked:
            return grouped(entry.total)
        return _("known only to LoGD; %(gold)s moved here in all") % {"gold": _signed(entry.total)}


def _signed(amount: int) -> str:
    return f"+{grouped(amount)}" if amount > 0 else grouped(amount)


admin.site.unregister([Duel, Match])


@admin.register(Match)
class SiteMatchAdmin(MatchAdmin):
    players_called = staticmethod(players_called)


@admin.register(Duel)
class SiteDuelAdmin(DuelAdmin):
    players_called = staticmethod(players_called)
