from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.accounts.models import HouseRules
from wuerfelkrieg.adminparts.forms import WHOLE_NUMBERS
from wuerfelkrieg.adminparts.merging import MergingAdmin


@admin.register(HouseRules)
class HouseRulesAdmin(MergingAdmin):
    """Edits the one row of house rules. The list redirects to its form."""

    formfield_overrides = WHOLE_NUMBERS

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_houserules_change", HouseRules.current().pk)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return HouseRules.objects.get_or_create(pk=HouseRules.current().pk)[0]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
