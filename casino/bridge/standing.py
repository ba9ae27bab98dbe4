"""Sums of a linked player's gold, for the admins' pages and for `audit`."""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from casino.accounts.models import Entry
from casino.bridge.models import Identity


def with_gold(identities: QuerySet[Identity]) -> QuerySet[Any]:
    """Add `net`, the sum of all entries, and of that what is `unconfirmed`, and `unsent`."""
    return identities.annotate(
        net=_total_at("player__last_entry"),
        unconfirmed=F("remainder") + F("net") - _total_at("confirmed"),
        unsent=F("unconfirmed") - F("in_transit"),
    )


def _total_at(number: str) -> Coalesce:
    entry = Entry.objects.filter(player=OuterRef("pk"), number=OuterRef(number))
    return Coalesce(Subquery(entry.values("total")), 0)
