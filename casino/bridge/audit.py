"""Checks linked players' cursors against their ledgers, and sums up each server's gold."""

from collections.abc import Iterator

from django.db.models import Count, F, Max, Min, Sum

from casino.accounts.audit import named
from casino.accounts.models import Entry, Player
from casino.bridge.models import Identity, PastEpoch, Server, with_gold

GIFTS_OF_THIS_SITE = [Entry.Kind.START, Entry.Kind.TOP_UP, Entry.Kind.IMPORT]


def findings() -> Iterator[str]:
    for player in Player.objects.filter(gold=None, identity=None):
        yield f"{named(player)}: has neither a purse nor a linked server"
    linked = Player.objects.filter(identity__isnull=False)
    for player in linked.exclude(gold=None):
        yield f"{named(player)}: is linked, but has a purse here too"
    for player in linked.filter(identity__confirmed__gt=F("last_entry")):
        confirmed, head = player.identity.confirmed, player.last_entry
        yield f"{named(player)}: has confirmed entry {confirmed}, but the last is {head}"
    for entry in Entry.objects.filter(player__in=linked, kind__in=GIFTS_OF_THIS_SITE):
        yield f"{named(entry.player)}: is linked, but entry {entry.number} is a {entry.kind}"
    yield from _impossible_remainders()


def _impossible_remainders() -> Iterator[str]:
    """Find accounts that claim a remainder or a debt which their ledger cannot have left.

    A reply pays towards the running total, so what is paid lies between its lowest and highest.
    Only a history that a restore lost can leave another remainder.
    """
    adopted = PastEpoch.objects.exclude(adopted=None).values("identity")
    for one in with_gold(Identity.objects.exclude(remainder=0).exclude(pk__in=adopted)):
        totals = one.player.entries.aggregate(low=Min("total"), high=Max("total"))
        paid = one.net - one.unconfirmed
        if not min(totals["low"] or 0, 0) <= paid <= max(totals["high"] or 0, 0):
            yield f"{named(one.player)}: no entry explains the remainder of {one.remainder:+}"


def notes() -> Iterator[str]:
    for server in Server.objects.order_by("name"):
        identities = with_gold(Identity.objects.filter(server=server))
        sums = identities.aggregate(
            players=Count("pk"),
            movements=Sum("player__last_entry", default=0),
            moved=Sum("net", default=0),
        )
        # Not in SQL: a server may claim remainders whose sum overflows there.
        due = sum(identities.values_list("unconfirmed", flat=True))
        yield (
            f"Linked server {server}: players: {sums['players']}, movements: {sums['movements']}, "
            f"gold moved: {sums['moved']:+}, of it not confirmed: {due:+}."
        )
        replaced = identities.exclude(replaced_at=None).exclude(unconfirmed=0, unsent=0)
        for one in replaced.select_related("player"):
            gold = f"{one.unconfirmed:+} gold not confirmed, and {one.unsent:+} never sent"
            yield f"  {named(one.player)} was replaced with {gold}"
        adoptions = PastEpoch.objects.filter(identity__server=server, adopted__isnull=False)
        yield from map(_adoption, adoptions.select_related("identity__player"))
    for entry in Entry.objects.filter(kind=Entry.Kind.PUT_OFF).exclude(reference=""):
        gold = f"{entry.amount:+} gold that 1.2.0 booked again after a restore"
        yield f"  {named(entry.player)} has {gold}; their debug log shows if it was paid twice"


def _adoption(past: PastEpoch) -> str:
    """Name the refunds that a kept purse skipped. Only LoGD's log shows whether they are owed."""
    player = past.identity.player
    shared = past.resume_at if past.shared is None else past.shared
    skipped = player.entries.filter(number__range=(shared + 1, past.resume_at))
    gold = skipped.aggregate(gold=Sum("amount", default=0))["gold"]
    return (
        f"  {named(player)} had reached entry {past.adopted} in a history that a restore lost, "
        f"and kept that purse; refunds not delivered: {gold:+}"
    )
