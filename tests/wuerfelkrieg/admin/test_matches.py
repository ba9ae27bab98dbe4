import re

import pytest

from tests.support.game import play_match, start_match, table
from tests.support.players import make_player

LIST = "/admin/wuerfelkrieg/match/"


def listed(admin_client, **query):
    html = admin_client.get(LIST, query).text
    return list(map(int, re.findall(rf'href="{LIST}(\d+)/change', html)))


def test_matches_are_found_by_player_number_hash_and_table(admin_client, player):
    first, theirs = play_match(player), play_match(make_player("Bertil"), at="inn")
    second = play_match(player)
    assert listed(admin_client, q="ALR") == [second.pk, first.pk]
    for term in (theirs.pk, theirs.reference, f" {theirs.seed_hash.upper()} "):
        assert listed(admin_client, q=term) == [theirs.pk]
    assert listed(admin_client, table__id__exact=table("inn").pk) == [theirs.pk]


def test_a_number_is_a_players_name_first(admin_client, player):
    numbered = play_match(player)
    theirs = play_match(make_player(str(numbered.pk)))
    assert listed(admin_client, q=numbered.pk) == [theirs.pk]
    assert listed(admin_client, q=f"#{numbered.pk}") == [numbered.pk]


def test_the_admin_sees_a_seed_only_once_its_match_is_settled(admin_client, player):
    settled, under_way = play_match(player), start_match(player)
    assert settled.seed in admin_client.get(f"{LIST}{settled.pk}/change/").text
    for address in (LIST, f"{LIST}{under_way.pk}/change/"):
        assert under_way.seed not in admin_client.get(address).text


@pytest.mark.parametrize("lookup", ["seed__startswith", "seed__lt", "seed"])
def test_no_filter_spells_out_a_seed(admin_client, lookup):
    assert admin_client.get(LIST, {lookup: "a"}).status_code == 400


def test_a_match_cannot_be_changed_or_deleted(admin_client, player):
    match = play_match(player)
    for action in ("change", "delete"):
        assert admin_client.post(f"{LIST}{match.pk}/{action}/", {"post": "yes"}).status_code == 403
