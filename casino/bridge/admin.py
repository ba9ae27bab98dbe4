"""The game that links servers extends these classes and registers them."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from casino.accounts.search import players_called
from casino.bridge import servers, standing
from casino.bridge.models import Identity, Server
from wuerfelkrieg.adminparts.forms import save_changes
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.formats.numbers import grouped


class ServerForm(forms.ModelForm):
    wants_new_key = forms.BooleanField(
        label=_("Make a new key"),
        required=False,
        help_text=_("The old key stops working at once. Put the new line into dbconnect.php."),
    )


class ServerAdmin(admin.ModelAdmin):
    form = ServerForm
    list_display = ["name", "is_active", "last_contact", "players"]
    readonly_fields = ["last_contact", "players"]
    ordering = ["name"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Server | None = None) -> bool:
        """A server with players can only be switched off."""
        has_players = obj is not None and obj.identities.exists()
        return not has_players and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """`?key__startswith=` would spell out the key."""
        return False

    @admin.display(description=_("players"))
    def players(self, server: Server) -> str:
        listing = f"{reverse('admin:bridge_identity_changelist')}?server__id__exact={server.pk}"
        links = '<a href="{0}">{1}</a> · <a href="{0}&amp;left=behind">{2}</a>'
        return format_html(links, listing, _("all"), _("with something left behind"))

    def save_model(self, request: HttpRequest, obj: Server, form: Any, change: bool) -> None:
        save_changes(obj, form)
        if form.cleaned_data.get("wants_new_key"):
            servers.change_key(obj)


class LeftBehindFilter(admin.SimpleListFilter):
    title = _("lost cursor")
    parameter_name = "left"
    # What a replaced player can have left. A game adds its open matches.
    leftovers = ~Q(unconfirmed=0)

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("behind", _("with something left behind"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Identity]) -> QuerySet[Identity]:
        if not self.value():
            return queryset
        return queryset.filter(self.leftovers, replaced_at__isnull=False)


class IdentityAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = ["account", "server", "acctid", "net", "unconfirmed", "replaced_at"]
    list_display_links = None
    list_filter = [LeftBehindFilter, "server"]
    search_help_text = _("A player's name, or how it starts.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Identity]:
        identities = super().get_queryset(request).prefetch_related("player", "server")
        return standing.with_gold(identities)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Identity], search_term: str
    ) -> tuple[QuerySet[Identity], bool]:
        if search_term.strip():
            queryset = queryset.filter(player__in=players_called(search_term, only_linked=True))
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        is_our_filter = lookup == LeftBehindFilter.parameter_name
        return is_our_filter or super().lookup_allowed(lookup, value, request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        warning = _(
            "Only a player's next click confirms gold, so a last win has usually arrived. "
            "Look for the account in the server's PHP error log before you pay it again."
        )
        return super().changelist_view(request, {"subtitle": warning, **(extra_context or {})})

    @admin.display(description=_("player"))
    def account(self, identity: Identity) -> str:
        page = reverse("admin:accounts_player_change", args=[identity.pk])
        return format_html('<a href="{}">{}</a>', page, identity.player)

    @admin.display(description=_("gold moved"))
    def net(self, identity: Any) -> str:
        return grouped(identity.net)

    @admin.display(description=_("of it not confirmed"))
    def unconfirmed(self, identity: Any) -> str | None:
        return grouped(identity.unconfirmed) if identity.unconfirmed else None
