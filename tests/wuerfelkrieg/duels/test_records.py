"""Duels in the players' records and in the admin. A course is the taker's."""

import csv
from itertools import chain, product

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.test import Client

from tests.support.game import challenge, play_duel, play_match, table, take
from tests.support.linked import words_of
from tests.support.players import gold_of, make_player
from tests.wuerfelkrieg.records.screens.test_matches import numbers_on
from tests.wuerfelkrieg.records.support import link_on
from wuerfelkrieg.records.models import Standing, TableDay


def words(html):
    return " ".join(words_of(html).split())


def test_my_matches_show_duels_from_my_side_and_the_score(seat, rival_seat, player, rival):
    play_duel(player, rival, "OOPO")
    play_duel(rival, player, "PPP")
    play_duel(rival, player, "POOO")
    mine, theirs = (words(side.open("wuerfelkrieg.php?op=matches")) for side in (seat, rival_seat))
    assert "Won 3:1 · duel with Šárka" in mine
    assert "Lost 1:3 · duel with Alrik" in theirs
    assert (mine.count("duel with"), theirs.count("duel with")) == (3, 3)
    assert "Šárka2 : 1" in mine
    assert "Alrik1 : 2" in theirs


def test_both_players_can_check_the_dice(seat, rival_seat, player, rival):
    duel = play_duel(player, rival, "OOPO")
    check = f"wuerfelkrieg.php?op=check&seed={duel.seed}&word=%2B"
    assert "You win 3:1" in words(seat.open(check))
    assert "You lose 1:3" in words(rival_seat.open(check))


def test_the_check_tells_each_side_which_dice_are_theirs(seat, rival_seat, player, rival):
    check = f"wuerfelkrieg.php?op=check&match={play_duel(player, rival, 'PPP').match.pk}"
    assert "The first three are your rival's" in words(seat.open(check))
    assert "The first three are yours" in words(rival_seat.open(check))


def test_one_s_own_lucky_word_alone_gets_the_joined_form(seat, rival_seat, player, rival):
    duel = challenge(player, words=("Eule", "Rabe"))
    rival_seat.open(take(rival, duel, "Rabe").address)
    rival_seat.finish()
    seat.post("wuerfelkrieg.php?op=check", seed=duel.seed, word="Eule")
    assert "Enter “Eule+Rabe”" in words(seat.html)


def test_both_players_know_a_duel_by_its_own_number(seat, rival_seat, player, rival):
    house = play_match(player)
    duel = play_duel(player, rival, "PPP")
    pages = ["op=matches", f"op=check&match={duel.match.pk}", f"op=duel&duel={duel.pk}&round=9"]
    for side, page in product([seat, rival_seat], pages):
        shown = words(side.open(f"wuerfelkrieg.php?{page}"))
        assert f"Duel {duel.pk} ·" in shown
        assert f"Match {duel.match.pk}" not in shown
    assert f"Match {house.pk} ·" in words(seat.open("wuerfelkrieg.php?op=matches"))


def test_the_rules_and_one_s_luck_know_of_duels(seat, player, rival):
    for course in "PPP", "OOO":
        play_duel(player, rival, course)
    play_duel(rival, player, "OOO")
    assert "Duels won1 Duels lost2" in words(seat.open("wuerfelkrieg.php?op=luck"))
    assert "The winner gets 200 percent" in words(seat.open("wuerfelkrieg.php?op=rules"))
    table(allows_duels=False)
    assert "In a duel" not in seat.open("wuerfelkrieg.php?op=rules")


def test_the_pages_hold_duels_from_both_sides_and_matches_once(seat, player, rival):
    played = []
    for _turn in range(4):
        pairs = (player, rival), (rival, player), (player, rival)
        played += [play_duel(*pair, None, 10).match.pk for pair in pairs]
        played += [play_match(player).pk, play_match(player).pk, play_match(player).pk]
    pages = [numbers_on(seat.open("wuerfelkrieg.php?op=matches"))]
    while older := link_on(seat.html, "Older matches"):
        pages.append(numbers_on(seat.open(older)))
    assert list(chain(*pages)) == played[::-1]
    assert numbers_on(seat.open(link_on(seat.html, "Newer matches"))) == pages[-2]


def test_duels_have_their_own_ranking_and_totals(seat, player, rival, audit):
    play_duel(player, rival, "PPP")
    play_duel(rival, player, "OOO", stake=50)
    play_match(player, course="PPP")
    standings = Standing.objects.filter(period=0).order_by("player")
    assert list(standings.values_list("wins", "net", "duel_wins")) == [(1, 10, 0), (0, 0, 2)]
    assert "Šárka" in words(seat.open("wuerfelkrieg.php?op=fame")).partition("Longest streak")[2]

    figures = TableDay.objects.values_list("matches", "staked", "duels", "duel_staked", "duel_paid")
    assert figures.get() == (1, 10, 2, 300, 300)
    TableDay.objects.update(duel_paid=0)
    Standing.objects.update(duel_wins=0)
    assert len(audit()) == 3
    call_command("recount")
    assert audit() == []


def test_the_report_shows_duels_apart(admin_client, player, rival, english):
    play_duel(player, rival, "PPP")
    report = "/admin/wuerfelkrieg_records/report/"
    assert "Players against each other" in admin_client.get(report).text
    text = admin_client.get(f"{report}?csv").getvalue().decode("utf-8-sig")
    header, row = csv.reader(text.splitlines(), delimiter=";")
    figures = dict(zip(header, row, strict=True))
    assert (figures["Matches"], figures["Duels"], figures["Staked in duels"]) == ("0", "1", "200")


def test_an_admin_finds_a_duel_by_either_player_or_its_number(admin_client, player, rival):
    duel = play_duel(player, rival, "PPP")
    challenge(make_player("Flink"))
    for term in "Alrik", "šár", f"#{duel.pk}", duel.seed_hash:
        found = admin_client.get("/admin/wuerfelkrieg/duel/", {"q": term})
        assert list(found.context["cl"].result_list) == [duel]
    page = f"/admin/wuerfelkrieg/duel/{duel.pk}/change/"
    assert page in admin_client.get(f"/admin/accounts/player/{player.pk}/change/").text


def test_an_admin_calls_off_a_challenge_once_and_never_sees_its_seed(admin_client, player, rival):
    waiting, taken = challenge(player, 10), challenge(player, 100)
    take(rival, taken)
    for duel in waiting, waiting, taken:
        page = admin_client.post(f"/admin/wuerfelkrieg/duel/{duel.pk}/call-off/", follow=True)
        assert duel.seed_hash in page.text
        assert duel.seed not in page.text
    assert gold_of(player) == 400


def test_a_moderator_may_look_but_not_call_off(player, rival):
    duel = challenge(player)
    rival.is_staff = True
    rival.save()
    rival.groups.add(Group.objects.get(name="Moderators"))
    client = Client()
    client.force_login(rival)
    assert client.get(f"/admin/wuerfelkrieg/duel/{duel.pk}/change/").status_code == 200
    assert client.post(f"/admin/wuerfelkrieg/duel/{duel.pk}/call-off/").status_code == 403
