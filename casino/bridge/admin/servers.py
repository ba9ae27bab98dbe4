from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from casino.bridge import linking, upload
from casino.bridge.calls import CURRENT_FILE, HOME, OLDEST_FILE
from casino.bridge.models import Server, new_key
from casino.dicehall.models import NO_LOGD_PAGE, is_logd_page, tables_of
from wuerfelkrieg.adminparts.merging import MergingAdmin
from wuerfelkrieg.models import Table


class ServerForm(forms.ModelForm):
    wants_new_key = forms.BooleanField(
        label=_("Make a new key"),
        required=False,
        help_text=_("The old key stops working at once. Put the new line into dbconnect.php."),
    )


class NewServerForm(forms.ModelForm):
    return_to = forms.CharField(
        label=_("Way back"),
        initial=HOME,
        validators=Table._meta.get_field("return_to").validators,
        help_text=_("The server's page that the table stands in, such as inn.php."),
    )

    def clean_return_to(self) -> str:
        if not is_logd_page(self.cleaned_data["return_to"]):
            raise forms.ValidationError(NO_LOGD_PAGE)
        return str(self.cleaned_data["return_to"])


@admin.register(Server)
class ServerAdmin(MergingAdmin):
    form = ServerForm
    list_display = ["name", "is_active", "last_contact", "file", "players"]
    readonly_fields = ["last_contact", "file", "players", "steps", "tables"]
    ordering = ["name"]
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Server | None = None) -> bool:
        """Refuse to delete a server with players: it can only be switched off."""
        has_players = obj is not None and obj.identities.exists()
        return not has_players and super().has_delete_permission(request, obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow no filter in the address: `?key__startswith=` would spell out the key."""
        return False

    @admin.display(description=_("uploaded file"))
    def file(self, server: Server) -> Any:
        if not server.last_contact:
            return self.get_empty_value_display()
        if server.file_version < OLDEST_FILE:
            return _("Too old: nobody can play. Upload the file again.")
        if server.file_version < CURRENT_FILE:
            return _("An older one, which keeps working. A new one is safer.")
        if server.file_stamp != upload.stamp(server):
            return _("The address, the language or a way back has changed. Upload the file again.")
        return _("up to date")

    @admin.display(description=_("players"))
    def players(self, server: Server) -> str:
        listing = f"{reverse('admin:bridge_identity_changelist')}?server__id__exact={server.pk}"
        links = '<a href="{0}">{1}</a> · <a href="{0}&amp;left=behind">{2}</a>'
        return format_html(links, listing, _("all"), _("with something left behind"))

    def save_model(self, request: HttpRequest, obj: Server, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not change:
            linking.set_table(obj, form.cleaned_data["return_to"])
        elif form.cleaned_data["wants_new_key"]:
            # Cursors do not depend on the key, so no gold is affected.
            Server.objects.sql_update(obj, key=new_key())
            warning = _(
                "Nobody can play on {server} until this line has replaced the old one in "
                "dbconnect.php:"
            )
            line = upload.key_line(obj)
            message = format_html("{} <code>{}</code>", warning.format(server=obj), line)
            self.message_user(request, message, messages.WARNING)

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
        return [path("<int:pk>/file/", download, name="bridge_server_file"), *super().get_urls()]

    @admin.display(description=_("tables"))
    def tables(self, server: Server) -> str:
        context = {"server": server, "tables": tables_of(server)}
        return render_to_string("bridge/tables.html", context)

    @admin.display(description=_("install"))
    def steps(self, server: Server) -> str:
        context = {"server": server, "steps": upload.steps(server)}
        return render_to_string("bridge/steps.html", context)

    def download(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        source = upload.source(get_object_or_404(Server, pk=pk))
        headers = {"Content-Disposition": content_disposition_header(True, upload.FILE_NAME)}
        return HttpResponse(source, "application/octet-stream", headers=headers)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List the server's tables too, which go with it. Nobody has played at them."""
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
