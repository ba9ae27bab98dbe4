from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client

from marias import sheets
from marias.models import Entry, Player, Sheet
from marias.terms import Terms
from tests.marias.evening import RULES, answers, names, opened, play, totals, url

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def at_once(player_client):
    """Sends each (address, form or None) from a thread of its own, and returns the statuses."""

    def at_once(requests):
        together = Barrier(len(requests))

        def send(request):
            client, (address, form) = Client(), request
            client.cookies.update(player_client.cookies)
            together.wait()
            try:
                return (
                    client.get(address) if form is None else client.post(address, form)
                ).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(len(requests)) as pool:
            return list(pool.map(send, requests))

    return at_once


def test_a_form_sent_four_times_at_once_records_one_deal(at_once, sheet):
    assert at_once([(url("sheet", sheet.pk), answers(sheet))] * 4) == [302] * 4
    assert sheet.entries.count() == 1


def test_one_deal_sent_from_four_phones_at_once_is_recorded_once(at_once, player_client, sheet):
    address = url("sheet", sheet.pk)
    forms = [(address, answers(sheet, **opened(player_client, address))) for _ in range(4)]
    assert sorted(at_once(forms)) == [200, 200, 200, 302]
    assert sheet.entries.count() == 1


def test_an_undo_sent_four_times_at_once_restores_one_deal(at_once, sheet):
    key = play(sheet).key
    sheets.delete_entry(sheet, key)
    assert at_once([(url("restore_deal", sheet.pk, key), {})] * 4) == [302] * 4
    assert totals(sheet)["Jana"] == 40


def test_a_sheet_is_never_deleted_with_a_deal_that_was_not_shown(at_once, player, player_client):
    for _ in range(4):
        sheet = sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms())
        delete, record = url("delete", sheet.pk), url("sheet", sheet.pk)
        statuses = at_once([(delete, opened(player_client, delete)), (record, answers(sheet))])
        assert (statuses, sheet.entries.count()) in [([302, 404], 0), ([200, 302], 1)]


def test_a_form_sent_four_times_at_once_opens_one_sheet(at_once):
    form = RULES | names("Jana", "Petr", "Karel") | {"key": uuid4()}
    assert at_once([(url("open"), form)] * 4) == [302] * 4
    assert (Sheet.objects.count(), Player.objects.count()) == (1, 3)


@pytest.mark.slow
def test_a_sheet_is_deleted_whole_while_deals_and_readers_arrive(at_once, player):
    for place in range(8):
        sheet = sheets.open_sheet(player, ["Jana", "Petr", "Karel"], Terms())
        key = play(sheet).key
        sheets.share(sheet, "en")
        requests = [
            *((url("sheet", sheet.pk), answers(sheet)) for _ in range(3)),
            (url("correct_deal", sheet.pk, key), answers(sheet, "Petr")),
            (url("sheet", sheet.pk), None),
            (url("score", sheet.pk), None),
            (url("shared_score", sheet.link_key), None),
        ]
        requests.insert(place, (url("delete", sheet.pk), {}))
        assert set(at_once(requests)) <= {200, 302, 404}
        assert not any(model.objects.exists() for model in (Sheet, Player, Entry))
