from collections.abc import Iterator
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
from wuerfelkrieg.formats.addresses import is_elsewhere, page_at, seen_from
from wuerfelkrieg.formats.colours import validate_visible
from wuerfelkrieg.models import Duel, Match, Table

SHORT_TEXT = AdminTextareaWidget({"rows": 3})
COLOUR_CODES = _("Colour codes work here: `@green`0, `$red`0, `^yellow`0.")
NO_ADDRESS = _("Enter a path such as /tavern/, or a URL that starts with http:// or https://.")


class TableForm(forms.ModelForm):
    class Meta:
        help_texts = {
            "return_to": _("A path such as /tavern/, or a URL, for “Back” to lead to instead.")
        }
        error_messages = {"return_to": {"invalid": NO_ADDRESS}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name in self.fields.keys() & {"name", "opponent"}:
            self.fields[name].validators.append(validate_visible)

    def clean_stakes(self) -> str:
        """Rewrite the stakes as they were understood, so that the admin sees a misreading."""
        text: str = self.cleaned_data["stakes"]
        Table._meta.get_field("stakes").run_validators(text)
        return ", ".join(map(str, typed.stakes(text)))


@admin.register(Table)
class TableAdmin(MergingAdmin):
    form = TableForm
    formfield_overrides = WHOLE_NUMBERS | {models.TextField: {"widget": SHORT_TEXT}}
    list_display = ["__str__", "stakes", "payout_percent", "house_edge", "is_open", "dead_link"]
    actions = None
    dead_link_warning = _(
        "“%(address)s” leads nowhere. Write a path such as /tavern/, or a whole URL."
    )

    class Media:
        js = ["wuerfelkrieg/house_edge.js"]

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        terms = ["stakes", ("payout_percent", "house_edge"), "daily_limit", "allows_duels"]
        texts = ["opponent", "welcome_text", "win_text", "loss_text"]
        return [
            (None, {"fields": ["name", "slug", "is_open"]}),
            (_("Stakes and payout"), {"fields": terms}),
            (_("Way back"), {"fields": ["return_to", "page"] if obj else ["return_to"]}),
            (_("Texts"), {"fields": texts, "description": COLOUR_CODES}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> Any:
        # The slug cannot change, since links contain it.
        return ["house_edge", "page", "slug"] if obj else ["house_edge"]

    def view_on_site(self, table: Table) -> str:
        return reverse("wuerfelkrieg", query={"table": table.slug})

    @admin.display(description=_("house edge"))
    def house_edge(self, table: Table) -> str:
        return f"{number_format(float(rules.house_edge(table.payout_percent) * 100), 1)} %"

    @admin.display(description=_("link to this table"))
    def page(self, table: Table) -> str:
        return self.view_on_site(table)

    @admin.display(description=_("leads nowhere"))
    def dead_link(self, table: Table) -> str:
        return table.return_to if table.return_to and self.way_back_leads_nowhere(table) else ""

    def way_back_leads_nowhere(self, table: Table) -> bool:
        address = seen_from(table.return_to, reverse("wuerfelkrieg").rpartition("/")[0] + "/")
        return not (is_elsewhere(address) or page_at(address))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        for warning in self.likely_slips(form.instance):
            messages.warning(request, warning)

    def likely_slips(self, table: Table) -> Iterator[str]:
        """Yield warnings about settings that are valid, but probably not meant."""
        if address := self.dead_link(table):
            yield self.dead_link_warning % {"address": address}
        lowest = table.offered_stakes[0]
        if rules.payout(lowest, table.payout_percent) == lowest:
            yield _("At a stake of %(stake)d, a win only pays the stake back.") % {"stake": lowest}

    def has_delete_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        has_a_past = obj and any(m.objects.filter(table=obj).exists() for m in (Match, Duel))
        return not has_a_past and super().has_delete_permission(request, obj)
