"""What tables and matches mean for a place."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from casino.dicehall import navs
from casino.dicehall.models import placement_of, tables_of
from casino.places.admin import PlaceAdmin
from casino.places.links import place_at
from casino.places.models import HOME_PAGE, Place
from wuerfelkrieg.models import Match, Table

admin.site.unregister(Place)


@admin.register(Place)
class PlaceWithTablesAdmin(PlaceAdmin):
    leads_nowhere = staticmethod(navs.leads_nowhere)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [place] = objs
        deleted, counts, lacking, _placements = super().get_deleted_objects(objs, request)
        in_the_way = [
            _move_it_first(table)
            for table in tables_of(None)
            if placement_of(table).place == place or place_at(table.return_to) == place.slug
        ]
        if count := _matches_leading_to(place).exclude(open_for=None).count():
            line = _("Matches under way that will lead back to the casino instead: %(count)d")
            deleted.append(line % {"count": count})
        return deleted, counts, lacking, in_the_way

    def delete_model(self, request: HttpRequest, obj: Place) -> None:
        _matches_leading_to(obj).update(way_back=HOME_PAGE)
        super().delete_model(request, obj)


def _matches_leading_to(place: Place) -> QuerySet[Match]:
    """A match keeps the way back that it was opened with. A linked one's is a page of LoGD."""
    matches = Match.objects.filter(player__gold__isnull=False)
    ways_back = matches.order_by().values_list("way_back", flat=True).distinct()
    return matches.filter(way_back__in=[way for way in ways_back if place_at(way) == place.slug])


def _move_it_first(table: Table) -> str:
    line = _("The table “%(table)s” stands here, or leads back here. Move it first.")
    page = reverse("admin:wuerfelkrieg_table_change", args=[table.pk])
    return format_html('<a href="{}">{}</a>', page, line % {"table": table})
