"""The game's part of a player's page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from casino.accounts.admin import entries
from casino.accounts.admin.players import RECENT_ROWS, PlayerAdmin
from casino.accounts.models import Player
from wuerfelkrieg import duels
from wuerfelkrieg.formats.numbers import grouped
from wuerfelkrieg.models import Duel, Match

entries.REFERRED_TO["wuerfelkrieg"] = Match
entries.REFERRED_TO["duel"] = Duel

admin.site.unregister(Player)


@admin.register(Player)
class PlayerWithMatchesAdmin(PlayerAdmin):
    change_form_template = "dicehall/admin/player.html"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if player := context["original"]:
            matches = Match.objects.filter(player=player.pk).prefetch_related("table")
            context["matches"] = matches.order_by("-opened_at")[:RECENT_ROWS]
        return super().render_change_form(request, context, *args, **options)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        [player] = objs
        warnings, *rest = super().get_deleted_objects(objs, request)
        if match := Match.objects.filter(open_for=player).first():
            warning = _(
                "Match %(number)d is under way, with %(stake)s gold at stake. It will be played "
                "out, or refunded if no die has fallen."
            )
            warnings.insert(0, warning % {"number": match.pk, "stake": grouped(match.stake)})
        if duels.of(player).filter(state__in=Duel.LIVE).exists():
            warnings.insert(0, _("Their duels will be played out, and challenges called off."))
        return warnings, *rest
