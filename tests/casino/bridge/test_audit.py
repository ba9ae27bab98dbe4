import pytest
from django.core.management import CommandError, call_command

from casino.accounts import ledger
from casino.accounts.models import Entry, Player
from casino.bridge.models import Identity
from tests.support.linked import LOSS, Guest


def test_audit_shows_each_servers_gold_and_what_a_replaced_player_left(guest, capsys):
    guest.play(10, LOSS)
    guest.stake(100)
    guest.finish(lost=True)
    old = guest.player
    guest.account.cursor = ""
    guest.click()

    call_command("audit")
    assert capsys.readouterr().out.splitlines()[:2] == [
        "Linked server Eulenfels: players: 2, movements: 4, gold moved: +90, "
        "of it not confirmed: +200.",
        f"  player {old.pk} (Alrik@Eulenfels) was replaced with +200 gold not confirmed, "
        "and +0 never sent",
    ]


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda _: Identity.objects.update(confirmed=9), "confirmed entry 9, but the last is 2"),
        (lambda _: Identity.objects.update(remainder=4000), "explains the remainder of +4000"),
        (lambda _: Identity.objects.update(remainder=-201), "explains the remainder of -201"),
        (lambda _: Identity.objects.all().delete(), "neither a purse nor a linked server"),
        (lambda _: Player.objects.update(gold=100), "has a purse here too"),
        (lambda player: ledger.book(player, Entry.Kind.TOP_UP, 5), "entry 3 is a top_up"),
    ],
)
def test_audit_names_a_linked_player_whose_books_are_broken(guest, capsys, damage, finding):
    guest.play(100)
    damage(guest.player)
    with pytest.raises(CommandError):
        call_command("audit")
    assert finding in capsys.readouterr().out


def test_a_server_that_claims_huge_remainders_is_named_and_stops_no_audit(server, capsys):
    for acctid in range(1, 11):
        guest = Guest(server, acctid=acctid, login=f"Alrik{acctid}")
        guest.account.cursor += f".r{10**18 - 1}"
        guest.click()
    with pytest.raises(CommandError):
        call_command("audit")
    told = capsys.readouterr().out
    assert told.count("no entry explains the remainder") == 10
    assert f"not confirmed: {10 * (10**18 - 1):+}" in told
