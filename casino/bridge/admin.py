from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from casino.bridge import servers, standing
from casino.bridge.models import Identity, Server


class ServerForm(forms.ModelForm):
    wants_new_key = forms.BooleanField(
        label=_("Make a new key"),
        required=False,
        help_text=_("The old key stops working at once. Put the new line into dbconnect.php."),
    )


@admin.register(Server)
class ServerAdmin(admin.ModelAdmin):
    form = ServerForm
    list_display = ["name", "is_active", "last_contact", "players"]
    readonly_fields = ["last_contact", "players"]
    ordering = ["name"]

    @admin.display(description=_("players"))
    def players(self, server: Server) -> str:
        listing = f"{reverse('admin:bridge_identity_changelist')}?server__id__exact={server.pk}"
        links = '<a href="{0}">{1}</a> · <a href="{0}&amp;left=behind">{2}</a>'
        return format_html(links, listing, _("all"), _("with something left behind"))

    def save_model(self, request: HttpRequest, obj: Server, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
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


@admin.register(Identity)
class IdentityAdmin(admin.ModelAdmin):
    list_display = ["player", "server", "acctid", "net", "unconfirmed", "replaced_at"]
    list_display_links = None
    list_filter = [LeftBehindFilter, "server"]
    list_select_related = ["player", "server"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Identity]:
        return standing.with_gold(super().get_queryset(request))

    @admin.display(description=_("gold moved"))
    def net(self, identity: Any) -> str:
        return f"{identity.net:+}"

    @admin.display(description=_("of it not confirmed"))
    def unconfirmed(self, identity: Any) -> str | None:
        return f"{identity.unconfirmed:+}" if identity.unconfirmed else None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Identity | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Identity | None = None) -> bool:
        return False
