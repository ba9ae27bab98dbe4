"""What the ledger says of linked players, for the admin and for `audit`."""

from typing import Any

from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest

from casino.accounts.models import Entry
from casino.bridge.models import Identity


def with_gold(identities: QuerySet[Identity]) -> QuerySet[Any]:
    """Adds `net`, the sum of all movements, and of that what is `unconfirmed`, and `unsent`."""
    return identities.alias(last_sent=Greatest("sent", "confirmed")).annotate(
        net=_total_at("player__last_entry"),
        unconfirmed=F("net") - _total_at("confirmed"),
        unsent=F("net") - _total_at("last_sent"),
    )


def _total_at(number: str) -> Coalesce:
    entry = Entry.objects.filter(player=OuterRef("pk"), number=OuterRef(number))
    return Coalesce(Subquery(entry.values("total")), 0)
