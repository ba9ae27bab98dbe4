from typing import Any

from django.contrib import admin

from casino.accounts.search import players_called
from wuerfelkrieg.admin.matches import MatchAdmin
from wuerfelkrieg.models import Match

admin.site.unregister(Match)


@admin.register(Match)
class SiteMatchAdmin(MatchAdmin):
    def players_called(self, name: str) -> list[Any]:
        return players_called(name)
