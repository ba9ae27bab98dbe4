"""What stands in the way of deleting a place."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from casino.dicehall.models import placement_of, tables_of
from casino.places.admin import PlaceAdmin
from casino.places.links import place_at
from casino.places.models import Place
from wuerfelkrieg.models import Match, Table

admin.site.unregister(Place)


@admin.register(Place)
class PlaceWithTablesAdmin(PlaceAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [place] = objs
        deleted, counts, lacking, _placements = super().get_deleted_objects(objs, request)
        in_the_way = [
            _move_it_first(table)
            for table in tables_of(None)
            if placement_of(table).place == place or place_at(table.return_to) == place.slug
        ]
        # A match keeps the way back that it was opened with.
        matches = Match.objects.filter(open_for__gold__isnull=False, way_back=place.address)
        if count := matches.count():
            deleted.append(_("The way back of matches under way: %(count)d") % {"count": count})
        return deleted, counts, lacking, in_the_way


def _move_it_first(table: Table) -> str:
    line = _("The table “%(table)s” stands here, or leads back here. Move it first.")
    page = reverse("admin:wuerfelkrieg_table_change", args=[table.pk])
    return format_html('<a href="{}">{}</a>', page, line % {"table": table})
