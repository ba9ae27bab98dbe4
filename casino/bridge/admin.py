"""The game that links servers extends these classes and registers them."""

import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from casino.accounts.search import players_called
from casino.bridge import servers, standing
from casino.bridge.calls import CURRENT_FILE
from casino.bridge.models import Identity, PastEpoch, Server
from wuerfelkrieg.adminparts.large_lists import LargeListAdmin, ReadOnlyAdmin
from wuerfelkrieg.adminparts.merging import MergingAdmin
from wuerfelkrieg.formats.numbers import grouped


class ServerForm(forms.ModelForm):
    wants_new_key = forms.BooleanField(
        label=_("Make a new key"),
        required=False,
        help_text=_("The old key stops working at once. Put the new line into dbconnect.php."),
    )


class ServerAdmin(MergingAdmin):
    form = ServerForm
    list_display = ["name", "is_active", "last_contact", "file", "players"]
    readonly_fields = ["last_contact", "file", "players"]
    ordering = ["name"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Server | None = None) -> bool:
        """A server with players can only be switched off."""
        has_players = obj is not None and obj.identities.exists()
        return not has_players and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """`?key__startswith=` would spell out the key."""
        return False

    @admin.display(description=_("uploaded file"))
    def file(self, server: Server) -> Any:
        if not server.last_contact:
            return self.get_empty_value_display()
        if server.file_version >= CURRENT_FILE:
            return _("up to date")
        return _(
            "An older one, which keeps working. A new one brings: stakes and wins in the server’s "
            "log, game days, stakes by level, the server’s rules for the hall of fame, no stake "
            "through a rebirth, mail for duels, a module for 1.x and NB-Core, and a User-Agent."
        )

    @admin.display(description=_("players"))
    def players(self, server: Server) -> str:
        listing = f"{reverse('admin:bridge_identity_changelist')}?server__id__exact={server.pk}"
        links = '<a href="{0}">{1}</a> · <a href="{0}&amp;left=behind">{2}</a>'
        return format_html(links, listing, _("all"), _("with something left behind"))

    def save_model(self, request: HttpRequest, obj: Server, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.cleaned_data.get("wants_new_key"):
            servers.change_key(obj)
            warning = _(
                "Nobody can play on {server} until this line has replaced the old one in "
                "dbconnect.php:"
            )
            line = servers.key_line(obj)
            message = format_html("{} <code>{}</code>", warning.format(server=obj), line)
            self.message_user(request, message, messages.WARNING)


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


class RestoreFilter(admin.SimpleListFilter):
    title = _("restore")
    parameter_name = "restore"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("ahead", _("played on after the backup"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Identity]) -> QuerySet[Identity]:
        ahead = PastEpoch.objects.exclude(adopted=None).values("identity")
        return queryset.filter(pk__in=ahead) if self.value() else queryset


class IdentityAdmin(ReadOnlyAdmin, LargeListAdmin):
    list_display = ["account", "server", "acctid", "net", "unconfirmed", "replaced_at", "fame"]
    list_display_links = None
    list_filter = [LeftBehindFilter, RestoreFilter, "server"]
    actions: Any = ["hide", "show"]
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
        is_our_filter = lookup in (LeftBehindFilter.parameter_name, RestoreFilter.parameter_name)
        return is_our_filter or super().lookup_allowed(lookup, value, request)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Identity]) -> Any:
        # Django hands the ticked rows' numbers to the database unchecked.
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(re.fullmatch("[0-9]{1,18}", number) for number in ticked):
            raise BadRequest
        return super().response_action(request, queryset)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        changelist.show_admin_actions = True
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        warning = _(
            "Only a player's next click confirms gold, so a last win has usually arrived. "
            "Look at the player's log on the server before you pay it again."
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

    @admin.display(description=_("hall of fame"))
    def fame(self, identity: Identity) -> Any:
        if identity.is_hidden:
            return _("hidden by an admin")
        return _("shown") if identity.is_ranked else _("hidden by the server’s rules")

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
