from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.forms import BaseInlineFormSet, model_to_dict
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from casino.dicehall import navs
from casino.dicehall.models import placement_of, tables_of
from casino.places.models import HOME_PAGE, HOME_SLUG, Place, PlaceNav
from wuerfelkrieg.adminparts.merging import MergingAdmin
from wuerfelkrieg.formats.addresses import DEAD_LINK
from wuerfelkrieg.models import Match, Table


class NavFormSet(BaseInlineFormSet):
    def save_new(self, form: Any, commit: bool = True) -> Any:
        """Add a nav unless the place has the same one, as when the form is sent twice."""
        same = {name: form.cleaned_data[name] for name in ("label", "address", "position")}
        twins = (nav for nav in self.instance.navs.all() if model_to_dict(nav, same) == same)
        return next(twins, None) or super().save_new(form, commit)


class NavInline(admin.TabularInline):
    model = PlaceNav
    formset = NavFormSet
    extra = 1


@admin.register(Place)
class PlaceAdmin(MergingAdmin):
    list_display = ["__str__", "page", "shows_news", "in_footer", "dead_links"]
    inlines = [NavInline]
    actions = None

    @admin.display(description=_("address"))
    def page(self, place: Place) -> str:
        return place.address

    @admin.display(description=_("leads nowhere"))
    def dead_links(self, place: Place) -> str:
        return ", ".join(self.dead_addresses(place))

    def dead_addresses(self, place: Place) -> list[str]:
        return [nav.address for nav in place.navs.all() if navs.leads_nowhere(nav.address)]

    def get_readonly_fields(self, request: HttpRequest, obj: Place | None = None) -> Any:
        """Make a saved place's address read-only, since navs and open matches name it."""
        if obj and not super().has_change_permission(request, obj):
            return ["name", "slug", "text", "shows_news", "in_footer"]
        return ["slug"] if obj else []

    def has_change_permission(self, request: HttpRequest, obj: Place | None = None) -> bool:
        """Let a right to navs save the page too. The place's own fields are then read-only."""
        rights = ("change_place", "add_placenav", "change_placenav", "delete_placenav")
        return any(request.user.has_perm(f"places.{right}") for right in rights)

    def has_delete_permission(self, request: HttpRequest, obj: Place | None = None) -> bool:
        """Forbid deleting the casino, to which `/` and the error pages lead."""
        return not (obj and obj.slug == HOME_SLUG) and super().has_delete_permission(request, obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        for address in self.dead_addresses(form.instance):
            self.message_user(request, DEAD_LINK % {"address": address}, messages.WARNING)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [place] = objs
        deleted, counts, lacking, _placements = super().get_deleted_objects(objs, request)
        deleted += map(navs.deletion_line, navs.navs_to_place(place))
        in_the_way = [
            _move_it_first(table)
            for table in tables_of(None)
            if placement_of(table).place == place or navs.place_at(table.return_to) == place.slug
        ]
        if count := _matches_leading_to(place).exclude(open_for=None).count():
            line = _("Matches under way that will lead back to the casino instead: %(count)d")
            deleted.append(line % {"count": count})
        return deleted, counts, lacking, in_the_way

    def delete_model(self, request: HttpRequest, obj: Place) -> None:
        _matches_leading_to(obj).update(way_back=HOME_PAGE)
        for nav in navs.navs_to_place(obj):
            nav.delete()
        obj.delete()


def _matches_leading_to(place: Place) -> QuerySet[Match]:
    """Return the matches whose way back is this place. A linked match leads to a LoGD page."""
    matches = Match.objects.filter(player__gold__isnull=False)
    ways_back = matches.order_by().values_list("way_back", flat=True).distinct()
    return matches.filter(
        way_back__in=[way for way in ways_back if navs.place_at(way) == place.slug]
    )


def _move_it_first(table: Table) -> str:
    line = _("The table “%(table)s” stands here, or leads back here. Move it first.")
    page = reverse("admin:wuerfelkrieg_table_change", args=[table.pk])
    return format_html('<a href="{}">{}</a>', page, line % {"table": table})
