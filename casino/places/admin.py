from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.places.models import HOME_SLUG, Place, PlaceNav
from wuerfelkrieg.adminparts.merging import MergingAdmin


class NavInline(admin.TabularInline):
    model = PlaceNav
    extra = 1


@admin.register(Place)
class PlaceAdmin(MergingAdmin):
    list_display = ["__str__", "page", "shows_news"]
    inlines = [NavInline]
    actions = None

    @admin.display(description=_("address"))
    def page(self, place: Place) -> str:
        return place.address

    def view_on_site(self, place: Place) -> str:
        return place.get_absolute_url()

    def get_readonly_fields(self, request: HttpRequest, obj: Place | None = None) -> Any:
        """Navs and open matches name the address."""
        return ["slug"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Place | None = None) -> bool:
        """`/` and the error pages lead to the casino."""
        return not (obj and obj.slug == HOME_SLUG) and super().has_delete_permission(request, obj)
