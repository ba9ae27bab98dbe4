import pytest
from django.db import IntegrityError, transaction

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.accounts.models.entry import AppendOnly
from tests.support.players import gold_of, set_gold


def test_the_database_itself_refuses_a_negative_purse(player):
    with pytest.raises(IntegrityError), ledger.locked(player):
        ledger.book(player, Entry.Kind.STAKE, -501)
    assert (gold_of(player), player.entries.count()) == (500, 1)


def test_a_purse_holds_more_than_32_bits(player):
    set_gold(player, 2**40)
    assert gold_of(player) == 2**40


def test_an_entry_cannot_be_booked_on_a_purse_that_has_changed_since_it_was_read(player):
    stale = Player.objects.get()
    set_gold(player, 7)
    with pytest.raises(ledger.StalePlayer), transaction.atomic():
        ledger.book(stale, Entry.Kind.PAYOUT, 1)
    assert gold_of(player) == 7


def test_saving_a_player_read_earlier_does_not_undo_what_was_booked_since(player):
    stale = Player.objects.get()
    set_gold(player, 7)
    stale.save()
    assert gold_of(player) == 7


def test_entries_are_never_changed_or_deleted(player):
    entry = player.entries.get()
    everything = Entry.objects.all()
    for change in (
        entry.save,
        entry.delete,
        everything.delete,
        lambda: everything.update(amount=1),
    ):
        with pytest.raises(AppendOnly):
            change()
