"""What the ledger says of linked players, for the admin and for `audit`."""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from casino.accounts.models import Entry
from casino.bridge.models import Identity


def with_gold(identities: QuerySet[Identity]) -> QuerySet[Any]:
    """Adds `net`, the sum of all movements, and `unconfirmed`, that of those after the cursor."""
    return identities.annotate(
        net=_total_at("player__last_entry"), unconfirmed=F("net") - _total_at("confirmed")
    )


def _total_at(number: str) -> Coalesce:
    entry = Entry.objects.filter(player=OuterRef("pk"), number=OuterRef(number))
    return Coalesce(Subquery(entry.values("total")), 0)
