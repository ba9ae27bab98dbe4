"""Matches and duels, found by the site's own rules for names."""

from typing import Any

from django.contrib import admin

from casino.accounts.search import players_called
from wuerfelkrieg.admin.duels import DuelAdmin
from wuerfelkrieg.admin.lookups import LookupAdmin
from wuerfelkrieg.admin.matches import MatchAdmin
from wuerfelkrieg.models import Duel, Match

admin.site.unregister([Duel, Match])


class SiteLookupAdmin(LookupAdmin):
    def players_called(self, name: str) -> list[Any]:
        return players_called(name)


@admin.register(Match)
class SiteMatchAdmin(SiteLookupAdmin, MatchAdmin):
    pass


@admin.register(Duel)
class SiteDuelAdmin(SiteLookupAdmin, DuelAdmin):
    pass
