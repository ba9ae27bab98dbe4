"""The cursor, and the one sum that is due after it."""

from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.bridge import calls
from casino.bridge.cursors import Cursor
from casino.bridge.purse import MAX_GOLD, MOST_LINES, LinkedPurse
from tests.support.linked import book
from wuerfelkrieg.models import Match

TOKEN = "0123456789abcdef" * 2
START = f"{TOKEN}.00ff00ff"


@pytest.mark.parametrize(("suffix", "remainder"), [("", 0), (".r600", 600), (".d600", -600)])
def test_a_cursor_is_read_as_it_was_written(suffix, remainder):
    cursor = Cursor(TOKEN, "00ff00ff", 12, remainder)
    assert (str(cursor), Cursor.parse(str(cursor))) == (f"{START}.12{suffix}", cursor)


@pytest.mark.parametrize(("end", "put_off"), [("012", 0), ("12.p600", 600), ("12.m600", -600)])
def test_a_cursor_of_an_earlier_release_has_no_remainder(end, put_off):
    assert Cursor.parse(f"{START}.{end}") == (TOKEN, "00ff00ff", 12, 0, put_off)


def test_the_longest_cursor_fits_the_file_of_1_2_0():
    assert len(str(Cursor(TOKEN, "00ff00ff", 10**18 - 1, 1 - 10**18))) <= 80


@pytest.mark.parametrize(
    "text", ["", "0", TOKEN, f"{START}.", f"{START}.-1", f"{START}.1\n", f"{START}.1.r"]
)
def test_a_part_of_a_cursor_is_no_cursor(text):
    assert Cursor.parse(text) is None


@pytest.mark.parametrize(
    ("gold", "amounts", "paid", "suffix"),
    [
        (100, [-100], -100, ""),
        (99, [-100], -99, ".d1"),
        (0, [-100, 200], 100, ""),
        (0, [-100, 200, -500], 0, ".d400"),
        (MAX_GOLD - 10, [11], 10, ".r1"),
        (MAX_GOLD + 100, [-10], -10, ""),
        (MAX_GOLD + 100, [1], 0, ".r1"),
        (-50, [10], 10, ""),
        (-50, [-1], 0, ".d1"),
        (0, [MAX_GOLD, MAX_GOLD], MAX_GOLD, f".r{MAX_GOLD}"),
    ],
)
def test_a_reply_pays_what_fits_the_purse_and_the_cursor_keeps_the_rest(
    guest, gold, amounts, paid, suffix
):
    guest.account.gold, guest.account.goldaday = gold, None
    book(guest, *amounts)
    assert guest.click()["gold"] == paid
    assert guest.account.cursor.endswith(f".{len(amounts)}{suffix}")
    assert (guest.click()["gold"], guest.player.last_entry) == (0, len(amounts))


@pytest.mark.parametrize("seen", [0, 3])
@pytest.mark.parametrize("count", [MOST_LINES, MOST_LINES + 1, 60])
def test_a_long_backlog_is_one_sum_in_one_reply(guest, seen, count):
    book(guest, *[7] * seen)
    guest.click()
    book(guest, *range(1, count + 1))
    reply = guest.click()
    assert (reply["gold"], len(reply["log"])) == (count * (count + 1) // 2, MOST_LINES)
    assert f"given {count} gold" in reply["log"][-1]
    assert 'name="stake"' in reply["html"]


def test_no_die_is_rolled_while_a_debt_remains(guest):
    guest.stake(100)
    roll = guest.roll()
    book(guest, -901)
    for _click in range(2):
        guest.reply = roll
        guest.roll()
        assert list(guest.navs) == ["B?Back"]
    guest.account.gold, guest.reply = 1, roll
    guest.roll()
    assert len(Match.objects.get().rounds) == 1
    assert guest.finish()["gold"] == 200


def test_making_a_purse_writes_nothing(guest):
    book(guest, 50)
    identity, cursor = guest.player.identity, Cursor.parse(guest.account.cursor)
    call = calls.Call(**dict.fromkeys(calls.Call.__annotations__))
    call = replace(call, gold=7, gold_a_day=20, gold_today=0, dragon_kills=1)
    with CaptureQueriesContext(connection) as queries:
        purse = LinkedPurse(call, identity, cursor)
        assert (purse.gold, purse.due.paid) == (57, 20)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
