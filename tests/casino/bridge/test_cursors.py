import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.accounts import ledger
from casino.accounts.models import Player
from casino.bridge import deliveries
from casino.bridge.cursors import Cursor
from casino.bridge.deliveries import MAX_GOLD, Room

TOKEN = "0123456789abcdef" * 2


@transaction.atomic
def deliverable(gold, amounts):
    """How many of these movements one reply brings."""
    player = Player.objects.create(username="Alrik@Eulenfels", gold=None)
    for amount in amounts:
        ledger.book(player, "correction", amount)
    delivery = deliveries.after(0, player, Room.around(gold, 0, MAX_GOLD))
    transaction.set_rollback(True)
    assert (delivery.gold, delivery.waiting) == (
        sum(amounts[: delivery.number]),
        sum(amounts[delivery.number :]),
    )
    return delivery.number


def test_a_cursor_is_read_as_it_was_written():
    assert str(Cursor(TOKEN, "00ff00ff", 12)) == f"{TOKEN}.00ff00ff.12"
    assert Cursor.parse(f"{TOKEN}.00ff00ff.12") == (TOKEN, "00ff00ff", 12, 0)
    for waiting in 600, -600:
        cursor = Cursor(TOKEN, "00ff00ff", 12, waiting)
        assert Cursor.parse(str(cursor)) == cursor
    # As earlier releases have stored it during a match.
    assert Cursor.parse(f"{TOKEN}.00ff00ff.012") == (TOKEN, "00ff00ff", 12, 0)


@pytest.mark.parametrize(
    "text", ["", "0", TOKEN, f"{TOKEN}.00ff00ff.", f"{TOKEN}.00ff00ff.-1", f"{TOKEN}.00ff00ff.1\n"]
)
def test_a_part_of_a_cursor_is_no_cursor(text):
    assert Cursor.parse(text) is None


@pytest.mark.parametrize(
    ("gold", "amounts", "count"),
    [
        (100, [], 0),
        (100, [-100], 1),
        (99, [-100], 0),
        (0, [-100, 200], 2),
        (120, [-100, -50], 1),
        (0, [-100, 200, -500], 2),
        (MAX_GOLD - 10, [10], 1),
        (MAX_GOLD - 10, [11], 0),
        (MAX_GOLD, [50, -50], 2),
        (MAX_GOLD + 100, [-10], 1),
        (MAX_GOLD + 100, [1], 0),
        (-50, [10], 1),
        (-50, [-1], 0),
        (0, [1] * 60, 25),
        (0, [-1] * 40 + [100, 5], 41),
    ],
)
def test_the_longest_run_of_movements_that_fits_the_purse_is_delivered(db, gold, amounts, count):
    assert deliverable(gold, amounts) == count


@pytest.mark.django_db
@settings(max_examples=40)
@given(st.integers(0, MAX_GOLD), st.lists(st.integers(-MAX_GOLD, MAX_GOLD), max_size=25))
def test_a_delivery_keeps_the_purse_in_range_and_leaves_nothing_that_would_fit(gold, amounts):
    count = deliverable(gold, amounts)
    after = gold + sum(amounts[:count])
    assert 0 <= after <= MAX_GOLD
    assert deliverable(after, amounts[count:]) == 0
