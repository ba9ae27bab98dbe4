from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db import models
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from casino.places.models import Place, PlaceNav
from wuerfelkrieg import rules, typed
from wuerfelkrieg.adminparts.forms import WHOLE_NUMBERS
from wuerfelkrieg.formats.addresses import is_page, on_this_site
from wuerfelkrieg.models import Match, Table
from wuerfelkrieg.shipped import PLAY_LABEL

SHORT_TEXT = AdminTextareaWidget({"rows": 3})


class TableForm(forms.ModelForm):
    add_nav = forms.BooleanField(
        label=_("Add a nav to that place"),
        initial=True,
        required=False,
        help_text=_("“Würfelkrieg spielen” then leads here. You can reword it in the place."),
    )

    def clean_stakes(self) -> str:
        """Saved as it was understood, so that the admin sees a misreading."""
        text: str = self.cleaned_data["stakes"]
        Table._meta.get_field("stakes").run_validators(text)
        return ", ".join(map(str, typed.stakes(text)))


@admin.register(Table)
class TableAdmin(admin.ModelAdmin):
    form = TableForm
    formfield_overrides = WHOLE_NUMBERS | {models.TextField: {"widget": SHORT_TEXT}}
    list_display = ["__str__", "host", "stakes", "payout_percent", "house_edge", "is_open"]
    list_select_related = ["place", "server"]
    actions = None

    class Media:
        js = ["wuerfelkrieg/house_edge.js"]

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        where = ["place", "return_to", "page"] if obj else ["place", "add_nav", "return_to"]
        terms = ["stakes", ("payout_percent", "house_edge"), "daily_limit", "news_threshold"]
        texts = ["opponent", "welcome_text", "win_text", "loss_text"]
        return [
            (None, {"fields": ["name", "slug", "is_open"]}),
            (_("Stakes and payout"), {"fields": terms}),
            (_("Place and way back"), {"fields": [*where, "server"]}),
            (_("Texts"), {"fields": texts, "description": _("LoGD's colour codes work here.")}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        # Navs and PHP pages name the slug, and past matches belong to the server's players.
        return ["house_edge", "page", "slug", "server"] if obj else ["house_edge"]

    def view_on_site(self, table: Table) -> str:
        return "" if table.server_id else on_this_site(table.address)

    @admin.display(description=_("stands in"))
    def host(self, table: Table) -> str:
        return str(table.server or table.place or table.return_to)

    @admin.display(description=_("house edge"))
    def house_edge(self, table: Table) -> str:
        return f"{number_format(float(rules.house_edge(table.payout_percent) * 100), 1)} %"

    @admin.display(description=_("link to this table"))
    def page(self, table: Table) -> str:
        return f'addnav("{PLAY_LABEL}","{table.address}");' if table.server_id else table.address

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        obj.save()
        for warning in _warnings(obj):
            self.message_user(request, warning, messages.WARNING)
        if not change and obj.place and form.cleaned_data["add_nav"]:
            # Beside the fresh install's own link, under "Spiele".
            obj.place.navs.create(label=PLAY_LABEL, address=obj.address, position=20)

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return not (obj and _must_stay(obj)) and super().has_delete_permission(request, obj)

    def delete_model(self, request: HttpRequest, obj: Table) -> None:
        PlaceNav.objects.filter(address=obj.address).delete()
        obj.delete()


def _must_stay(table: Table) -> bool:
    """It has a past, or its server's plain nav would lead to the next table, gated or not."""
    siblings = list(Table.objects.filter(server=table.server_id)[:2]) if table.server_id else []
    is_first_of_several = len(siblings) > 1 and siblings[0] == table
    return is_first_of_several or Match.objects.filter(table=table).exists()


def _warnings(table: Table) -> Iterator[str]:
    """What is allowed, but more likely a slip."""
    lowest = table.offered_stakes[0]
    if rules.payout(lowest, table.payout_percent) == lowest:
        yield _("At a stake of %(stake)d, a win only pays the stake back.") % {"stake": lowest}
    page = table.return_to.partition("?")[0]
    is_ours = is_page(page) and page.endswith(".php") and not table.server_id
    if is_ours and not Place.objects.filter(slug=page.removesuffix(".php")).exists():
        yield _("The way back leads to %(page)s, which is no place here.") % {"page": page}
