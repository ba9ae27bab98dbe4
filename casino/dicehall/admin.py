"""The admin page of a table, extended by the place or linked server that it stands in."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.dicehall import navs
from casino.dicehall.models import NO_LOGD_PAGE, Placement, is_logd_page, placement_of, tables_of
from casino.places.models import Place
from wuerfelkrieg.admin.tables import TableAdmin, TableForm
from wuerfelkrieg.adminparts.forms import WholeNumberField
from wuerfelkrieg.formats.addresses import DEAD_LINK
from wuerfelkrieg.formats.colours import coloured
from wuerfelkrieg.models import Table

INSIDE_LOGD = ["counts_game_days", "gold_a_level"]
STORIES = ["welcome_text", "win_text", "loss_text"]
# As HTML. The uploaded file takes 48,000 bytes a page, and the admin's page holds each text twice.
LARGEST_STORIES = 15_000

admin.site.unregister(Table)


class PlacedTableForm(TableForm):
    place = forms.ModelChoiceField(
        Place.objects.all(),
        label=_("Stands in"),
        required=False,
        help_text=_("“Zurück” leads there."),
    )
    add_nav = forms.BooleanField(
        label=_("Add a nav to that place"),
        initial=True,
        required=False,
        help_text=_(
            "It reads “Würfelkrieg spielen”, or this table's name if the place has one already."
        ),
    )
    server = Placement._meta.get_field("server").formfield(
        label=_("LoGD server"),
        required=False,
        help_text=_("Only for a table inside a linked server. It takes a way back, and no place."),
    )
    counts_game_days = Placement._meta.get_field("counts_game_days").formfield()
    gold_a_level = Placement._meta.get_field("gold_a_level").formfield(form_class=WholeNumberField)

    class Meta:
        """Replaces the parent's, so that the way back's help speaks of LoGD's pages."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance.pk:
            placement = placement_of(self.instance)
            self.initial.update(place=placement.place_id, server=placement.server_id)
            self.initial.update({name: getattr(placement, name) for name in INSIDE_LOGD})
            # Past matches belong to the server's players.
            self.fields["server"].disabled = True
            del self.fields["add_nav"]
        else:
            self.initial["allows_duels"] = not self.initial.get("server")
            self.fields["allows_duels"].show_hidden_initial = True

    def clean(self) -> None:
        super().clean()
        if "return_to" in self.errors:
            return
        place, server, return_to = map(self.cleaned_data.get, ("place", "server", "return_to"))
        if server and place:
            self.add_error("place", _("A table inside a LoGD server stands in no place."))
        elif server:
            self._check_inside_logd(server, return_to or "")
        elif not (place or return_to):
            self.add_error("place", _("Choose a place, or enter another way back."))

    def _check_inside_logd(self, server: Any, return_to: str) -> None:
        """Refuse a new way back or new texts that the server's uploaded file would not show."""
        if "return_to" in self.changed_data or not return_to:
            if not is_logd_page(return_to):
                self.add_error("return_to", NO_LOGD_PAGE)
            elif reason := server.why_no_way_back(return_to):
                self.add_error("return_to", reason)
        html = "".join(coloured(self.cleaned_data.get(name, "")) for name in STORIES)
        is_too_large = len(html.encode("ascii", "xmlcharrefreplace")) > LARGEST_STORIES
        for name in set(STORIES) & set(self.changed_data) if is_too_large else ():
            self.add_error(name, _("Together the texts have too many colours or special signs."))


@admin.register(Table)
class PlacedTableAdmin(TableAdmin):
    form = PlacedTableForm
    list_display = ["__str__", "host", *TableAdmin.list_display[1:]]
    list_select_related = ["placement__place", "placement__server"]
    dead_link_warning = DEAD_LINK

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        general, terms, where, texts = super().get_fieldsets(request, obj)
        where = (_("Place and way back"), where[1])
        texts[1]["description"] = _("LoGD's colour codes work here.")
        terms[1]["fields"].append("news_threshold")
        if obj and not self.has_change_permission(request, obj):
            where[1]["fields"].insert(0, "host")
        else:
            place = ["place"] if obj else ["place", "add_nav"]
            where[1]["fields"] = [*place, *where[1]["fields"], "server"]
            if obj is None or placement_of(obj).server_id:
                return [general, terms, where, (_("Inside LoGD"), {"fields": INSIDE_LOGD}), texts]
        return [general, terms, where, texts]

    def view_on_site(self, table: Table) -> str:
        return "" if placement_of(table).server_id else super().view_on_site(table)

    @admin.display(description=_("stands in"))
    def host(self, table: Table) -> str:
        placement = placement_of(table)
        return str(placement.server or placement.place or table.return_to)

    @admin.display(description=_("link to this table"))
    def page(self, table: Table) -> str:
        is_linked = placement_of(table).server_id
        return f'addnav("{navs.PLAY_LABEL}","{table.address}");' if is_linked else table.address

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        place, old_place = form.cleaned_data["place"], placement_of(obj).place
        is_new_and_linked = not change and form.cleaned_data["server"]
        if is_new_and_linked and obj.allows_duels and "allows_duels" not in form.changed_data:
            obj.allows_duels = False
            hint = _("Inside LoGD a table starts without duels. Tick “Duels” again to allow them.")
            self.message_user(request, hint, messages.WARNING)
        with navs.kept_on_their_tables():
            super().save_model(request, obj, form, change)
            where = {name: form.cleaned_data[name] for name in ["place", "server", *INSIDE_LOGD]}
            obj.placement, _created = Placement.objects.update_or_create(table=obj, defaults=where)
        if place and form.cleaned_data.get("add_nav"):
            navs.add(obj, place)
        elif change and place != old_place:
            navs.move(obj, old_place, place)
            if not navs.navs_to_table(obj):
                warning = _(
                    "No nav leads to this table. Add one to a place, with the address %(address)s."
                )
                self.message_user(request, warning % {"address": obj.address}, messages.WARNING)

    def way_back_leads_nowhere(self, table: Table) -> bool:
        if placement_of(table).server_id:
            return not is_logd_page(table.return_to)
        return navs.leads_nowhere(table.return_to)

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        """Refuse to delete a server's first table: its nav would open the next, maybe gated."""
        server = placement_of(obj).server_id if obj else None
        siblings = list(tables_of(server)[:2]) if server else []
        is_first_of_several = len(siblings) > 1 and siblings[0] == obj
        return not is_first_of_several and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [table] = objs
        _rows, _counts, lacking, protected = super().get_deleted_objects(objs, request)
        lines = list(map(navs.deletion_line, navs.navs_to_table(table)))
        return [str(table), *lines], {_("tables"): 1, _("navs"): len(lines)}, lacking, protected

    def delete_model(self, request: HttpRequest, obj: Table) -> None:
        for nav in navs.navs_to_table(obj):
            nav.delete()
        obj.delete()
