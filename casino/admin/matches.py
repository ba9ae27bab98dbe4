"""The admin pages of matches and duels, with this site's search for players' names."""

from django.contrib import admin

from casino.accounts import search
from wuerfelkrieg.admin.duels import DuelAdmin
from wuerfelkrieg.admin.matches import MatchAdmin
from wuerfelkrieg.models import Duel, Match

admin.site.unregister([Duel, Match])


@admin.register(Match)
class SiteMatchAdmin(MatchAdmin):
    players_called = staticmethod(search.players_called)


@admin.register(Duel)
class SiteDuelAdmin(DuelAdmin):
    players_called = staticmethod(search.players_called)
