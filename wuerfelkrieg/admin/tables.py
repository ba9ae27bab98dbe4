from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AdminTextareaWidget
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from wuerfelkrieg import rules, typed
from wuerfelkrieg.adminparts.forms import WHOLE_NUMBERS
from wuerfelkrieg.adminparts.merging import MergingAdmin
from wuerfelkrieg.models import Match, Table

SHORT_TEXT = AdminTextareaWidget({"rows": 3})


class TableForm(forms.ModelForm):
    def clean_stakes(self) -> str:
        """Saved as it was understood, so that the admin sees a misreading."""
        text: str = self.cleaned_data["stakes"]
        Table._meta.get_field("stakes").run_validators(text)
        return ", ".join(map(str, typed.stakes(text)))


@admin.register(Table)
class TableAdmin(MergingAdmin):
    form = TableForm
    formfield_overrides = WHOLE_NUMBERS | {models.TextField: {"widget": SHORT_TEXT}}
    list_display = ["__str__", "stakes", "payout_percent", "house_edge", "is_open"]
    actions = None

    class Media:
        js = ["wuerfelkrieg/house_edge.js"]

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        terms = ["stakes", ("payout_percent", "house_edge"), "daily_limit"]
        texts = ["opponent", "welcome_text", "win_text", "loss_text"]
        return [
            (None, {"fields": ["name", "slug", "is_open"]}),
            (_("Stakes and payout"), {"fields": terms}),
            (_("Place and way back"), {"fields": ["return_to", "page"] if obj else ["return_to"]}),
            (_("Texts"), {"fields": texts, "description": _("LoGD's colour codes work here.")}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        # Links name the slug.
        return ["house_edge", "page", "slug"] if obj else ["house_edge"]

    def view_on_site(self, table: Table) -> str:
        return reverse("wuerfelkrieg", query={"table": table.slug})

    @admin.display(description=_("house edge"))
    def house_edge(self, table: Table) -> str:
        return f"{number_format(float(rules.house_edge(table.payout_percent) * 100), 1)} %"

    @admin.display(description=_("link to this table"))
    def page(self, table: Table) -> str:
        return table.address

    def save_model(self, request: HttpRequest, obj: Table, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        lowest = obj.offered_stakes[0]
        if rules.payout(lowest, obj.payout_percent) == lowest:
            warning = _("At a stake of %(stake)d, a win only pays the stake back.")
            self.message_user(request, warning % {"stake": lowest}, messages.WARNING)

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        has_a_past = obj and Match.objects.filter(table=obj).exists()
        return not has_a_past and super().has_delete_permission(request, obj)
