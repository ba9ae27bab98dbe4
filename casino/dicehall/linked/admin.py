"""Adds the game's part to the bridge's admin: tables, the page to upload, open matches."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from casino.bridge import admin as bridge
from casino.bridge.models import Identity, Server
from casino.bridge.servers import key_line
from casino.dicehall.linked import linking, settling, stub
from casino.dicehall.models import tables_of
from casino.dicehall.purses import LedgerPurse
from wuerfelkrieg import play
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.refusal import Refusal


class NewServerForm(forms.ModelForm):
    return_to = forms.CharField(
        label=_("Way back"),
        initial=linking.USUAL_WAY_BACK,
        validators=Table._meta.get_field("return_to").validators,
        help_text=_("The server's page that the table stands in, such as inn.php."),
    )


@admin.register(Server)
class ServerAdmin(bridge.ServerAdmin):
    readonly_fields = [*bridge.ServerAdmin.readonly_fields, "steps", "tables"]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        return super().get_form(
            request, obj, change, form=self.form if obj else NewServerForm, **kwargs
        )

    def get_fields(self, request: HttpRequest, obj: Server | None = None) -> Any:
        fields = ["name", "service_url", "language"]
        if obj is None:
            return [*fields, "return_to"]
        fields += ["is_active", "last_contact", "file", "players", "tables"]
        # The steps hold the key, and the key moves gold.
        may_see_key = self.has_change_permission(request, obj)
        return [*fields, "steps", "wants_new_key"] if may_see_key else fields

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [path("<int:pk>/stub/", download, name="bridge_server_stub"), *super().get_urls()]

    @admin.display(description=_("tables"))
    def tables(self, server: Server) -> str:
        context = {"server": server, "tables": tables_of(server)}
        return render_to_string("dicehall/tables.html", context)

    @admin.display(description=_("install"))
    def steps(self, server: Server) -> str:
        context = {"server": server, "key": key_line(server), "navs": stub.nav_lines(server)}
        return render_to_string("dicehall/steps.html", context)

    def download(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        source = stub.source(get_object_or_404(Server, pk=pk))
        headers = {"Content-Disposition": content_disposition_header(True, stub.FILE_NAME)}
        return HttpResponse(source, "application/octet-stream", headers=headers)

    def save_model(self, request: HttpRequest, obj: Server, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            linking.set_table(obj, form.cleaned_data["return_to"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its tables go with it. Nobody has played there, or it could not be deleted."""
        tables = [table for server in objs for table in tables_of(server)]
        names, counts, missing_rights, _placements = super().get_deleted_objects(objs, request)
        if tables:
            counts[str(Table._meta.verbose_name_plural)] = len(tables)
        return [*names, [str(table) for table in tables]], counts, missing_rights, []

    def delete_model(self, request: HttpRequest, obj: Server) -> None:
        tables_of(obj).delete()
        obj.delete()

    def response_post_save_add(self, request: HttpRequest, obj: Server) -> Any:
        return redirect("admin:bridge_server_change", obj.pk)


class LeftBehindFilter(bridge.LeftBehindFilter):
    leftovers = bridge.LeftBehindFilter.leftovers | Q(open_stake__isnull=False)


@admin.register(Identity)
class IdentityAdmin(bridge.IdentityAdmin):
    list_display = [*bridge.IdentityAdmin.list_display[:5], "open_stake", "fame", "replaced_at"]
    list_filter = [LeftBehindFilter, bridge.RestoreFilter, "server"]
    actions: Any = [*bridge.IdentityAdmin.actions, "settle_arrived", "settle_lost", "call_off"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Identity]:
        stake = Match.objects.filter(open_for=OuterRef("pk")).values("stake")
        return super().get_queryset(request).annotate(open_stake=Subquery(stake))

    @admin.display(description=_("stake of the open match"))
    def open_stake(self, identity: Any) -> Any:
        return identity.open_stake

    def has_call_off_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("bridge.change_server")

    @admin.action(
        description=_("Call off the matches of replaced players"), permissions=["call_off"]
    )
    def call_off(self, request: HttpRequest, identities: QuerySet[Identity]) -> None:
        called_off = 0
        for identity in identities.exclude(replaced_at=None):
            if match := Match.objects.open_for(identity.player):
                with suppress(Refusal):
                    play.void(LedgerPurse(identity.player), match)
                    called_off += 1
        self.message_user(request, _("Matches called off: %(count)d") % {"count": called_off})

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.correct_gold")

    @admin.action(description=_("Settle: the gold had arrived"), permissions=["settle"])
    def settle_arrived(self, request: HttpRequest, identities: QuerySet[Identity]) -> None:
        self._settle(request, identities, had_arrived=True)

    @admin.action(description=_("Settle: the gold never arrived"), permissions=["settle"])
    def settle_lost(self, request: HttpRequest, identities: QuerySet[Identity]) -> None:
        self._settle(request, identities, had_arrived=False)

    def _settle(self, request: Any, identities: QuerySet[Identity], had_arrived: bool) -> None:
        for identity in identities:
            try:
                gold = settling.settle(identity, had_arrived=had_arrived, made_by=request.user)
            except Refusal as refusal:
                self.message_user(request, f"{identity}: {refusal}", messages.WARNING)
            else:
                passed_on = _("%(gold)s gold goes to the account's new player.")
                self.message_user(request, f"{identity}: {passed_on % {'gold': grouped(gold)}}")
