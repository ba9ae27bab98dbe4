"""Each test breaks the books on purpose, behind the back of the code that guards them."""

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.dicehall.purses import LedgerPurse
from tests.support.game import play_match, start_match
from wuerfelkrieg import play
from wuerfelkrieg.models import Match


@pytest.fixture
def won(player, audit):
    match = play_match(player, 50, "PPP")
    play_match(player, 10, "OOO")
    play.void(LedgerPurse(player), start_match(player))
    play.forfeit(LedgerPurse(player), start_match(player))
    start_match(player)
    assert audit() == []
    return match


def execute(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)


def test_a_purse_that_differs_from_its_entries_fails_the_command(won, player, capsys):
    Player.objects.update(gold=521)
    with pytest.raises(CommandError, match="do not add up"):
        call_command("audit")
    named = f"player {player.pk} (Alrik): the purse holds 521, but the entries add up to 520\n"
    assert capsys.readouterr().out == named


@pytest.mark.parametrize(
    ("sql", "finding"),
    [
        ("DELETE FROM accounts_entry WHERE kind = 'payout'", "entry 3 is missing"),
        ("DELETE FROM accounts_entry WHERE kind = 'payout'", "a payout of +100 is due"),
        ("DELETE FROM accounts_entry WHERE kind = 'refund'", "a refund of +10 is due"),
        ("UPDATE accounts_entry SET total = 1 WHERE kind = 'start'", "moves +500 from 0 to 1"),
        ("UPDATE accounts_player SET last_entry = 99", "last entry should be 99"),
    ],
)
def test_a_broken_ledger_is_named(won, audit, sql, finding):
    execute(sql)
    assert finding in "\n".join(audit())


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"stake": 49}, "a stake of -49 is due"),
        ({"payout": 101}, "a payout of +101 is due"),
        ({"state": "lost"}, "marked lost, but its rounds stand 3:0"),
        ({"state": "lost"}, "entry 3 (payout +100) is not due"),
        ({"throws": "666111 666111 666111"}, "do not follow from its seed"),
        ({"seed_hash": "0" * 64}, "the hash that was promised"),
    ],
)
def test_a_match_that_differs_from_its_entries_or_its_seed_is_named(won, audit, change, finding):
    Match.objects.filter(pk=won.pk).update(**change)
    assert finding in "\n".join(audit())


def test_a_second_payout_is_named_though_the_purse_adds_up(won, player, audit):
    with ledger.locked(player):
        ledger.book(player, Entry.Kind.PAYOUT, 100, reference=won.reference)
    (finding,) = audit()
    assert finding.endswith(f"(payout +100) is not due from {won.reference}")


@pytest.mark.parametrize("holds_the_player", [True, False])
def test_the_database_itself_refuses_a_second_open_match(won, player, holds_the_player):
    reopened = {"state": "open", "open_for": player if holds_the_player else None}
    with pytest.raises(IntegrityError), transaction.atomic():
        Match.objects.filter(pk=won.pk).update(**reopened)
