from typing import Any

from django.contrib import admin, messages
from django.forms import BaseInlineFormSet, model_to_dict
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from casino.places import links
from casino.places.models import HOME_SLUG, Place, PlaceNav
from wuerfelkrieg.adminparts.links import dead_link_warning
from wuerfelkrieg.adminparts.merging import MergingAdmin


class NavFormSet(BaseInlineFormSet):
    def save_new(self, form: Any, commit: bool = True) -> Any:
        """A form that is sent twice adds its nav once."""
        same = {name: form.cleaned_data[name] for name in ("label", "address", "position")}
        twins = (nav for nav in self.instance.navs.all() if model_to_dict(nav, same) == same)
        return next(twins, None) or super().save_new(form, commit)


class NavInline(admin.TabularInline):
    model = PlaceNav
    formset = NavFormSet
    extra = 1


@admin.register(Place)
class PlaceAdmin(MergingAdmin):
    list_display = ["__str__", "page", "shows_news", "dead_links"]
    inlines = [NavInline]
    actions = None

    @admin.display(description=_("address"))
    def page(self, place: Place) -> str:
        return place.address

    @admin.display(description=_("leads nowhere"))
    def dead_links(self, place: Place) -> str:
        return ", ".join(self.dead_addresses(place))

    def dead_addresses(self, place: Place) -> list[str]:
        return [nav.address for nav in place.navs.all() if self.leads_nowhere(nav.address)]

    leads_nowhere = staticmethod(links.leads_nowhere)

    def view_on_site(self, place: Place) -> str:
        return place.get_absolute_url()

    def get_readonly_fields(self, request: HttpRequest, obj: Place | None = None) -> Any:
        """Navs and open matches name the address."""
        return ["slug"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Place | None = None) -> bool:
        """`/` and the error pages lead to the casino."""
        return not (obj and obj.slug == HOME_SLUG) and super().has_delete_permission(request, obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        for address in self.dead_addresses(form.instance):
            self.message_user(request, dead_link_warning(address), messages.WARNING)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [place] = objs
        deleted, counts, lacking, protected = super().get_deleted_objects(objs, request)
        return [*deleted, *map(links.doomed, links.navs_to(place))], counts, lacking, protected

    def delete_model(self, request: HttpRequest, obj: Place) -> None:
        for nav in links.navs_to(obj):
            nav.delete()
        obj.delete()
