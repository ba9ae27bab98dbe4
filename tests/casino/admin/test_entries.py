import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.accounts.models import Entry
from tests.support.players import make_player, set_gold

LIST = "/admin/accounts/entry/"


def column(response, name):
    return re.findall(rf'class="field-{name}[^"]*">([^<]*)', response.text)


def test_a_whole_name_finds_that_players_entries_and_a_start_finds_several(admin_client):
    make_player("Al"), make_player("Alma"), make_player("Bertil")
    assert column(admin_client.get(LIST, {"q": "al"}), "player") == ["Al"]
    assert column(admin_client.get(LIST, {"q": "a"}), "player") == ["Alma", "Al"]
    assert column(admin_client.get(LIST, {"q": "%"}), "player") == []


def test_the_list_is_paged_newest_first_without_counting(admin_client, player):
    for gold in range(59):
        set_gold(player, gold)
    with CaptureQueriesContext(connection) as statements:
        first = admin_client.get(LIST, {"q": "Alrik"})
    assert not [statement for statement in statements if "COUNT(" in statement["sql"]]
    assert column(first, "number") == [str(number) for number in range(60, 10, -1)]
    assert 'href="?p=2&amp;q=Alrik" rel="next"' in first.text
    second = admin_client.get(LIST, {"q": "Alrik", "p": 2})
    assert len(column(second, "number")) == 10
    assert 'rel="next"' not in second.text


def test_a_page_number_out_of_range_leads_back_to_the_list(admin_client):
    for number in (0, 10**30):
        assert admin_client.get(LIST, {"p": number}).status_code == 302


def test_not_even_a_superuser_can_write_an_entry(admin_client):
    entry = f"{LIST}{Entry.objects.get().pk}"
    assert admin_client.get(f"{entry}/change/").status_code == 200
    for address in (f"{LIST}add/", f"{entry}/change/", f"{entry}/delete/"):
        assert admin_client.post(address, {"post": "yes"}).status_code == 403
