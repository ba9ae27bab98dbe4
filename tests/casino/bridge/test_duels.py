"""Duels between two accounts of one LoGD server. A course is the taker's."""

import re
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise
from urllib.parse import unquote

import pytest
from django.core.management import call_command
from django.db.models import F

from casino.bridge.models import Letter, Server
from casino.dicehall.models import Placement
from tests.casino.bridge.test_admin import PLAYERS, lose_cursor, settle
from tests.support.game import challenge, load_dice, offer_on, table
from tests.support.linked import LOSS, WIN, Guest, history_that_gets_lost, link_server
from tests.support.logd import Visitor
from wuerfelkrieg.models import Duel

DUELS = "wuerfelkrieg.php?op=duels"


@pytest.fixture
def alrik(server):
    table("eulenfels", allows_duels=True)
    return Guest(server)


@pytest.fixture
def sarka(server):
    return Guest(server, acctid=2, login="Šárka", name="`%Magd Šárka")


def stake(guest, course=WIN, lost=False, **fields):
    load_dice(guest.player, course, "+")
    address, hidden = offer_on(guest.click(DUELS)["html"])
    return guest.click(address, hidden | {"stake": 100} | fields, lost)


def post(guest, course=WIN, **fields):
    stake(guest, course, **fields)
    return guest.click(DUELS)


def answer(guest, op="take"):
    return guest.click(f"wuerfelkrieg.php?op={op}&duel={Duel.objects.latest('pk').pk}")


def kill_the_dragon(guest):
    guest.account.gold, guest.account.dragonkills = 50, guest.account.dragonkills + 1


def mails(reply):
    return [(acctid, unquote(body)) for acctid, _subject, body in reply["mails"]]


def test_a_linked_table_has_no_duels_until_its_admin_wants_them(guest, admin_client, server):
    assert "op=duels" not in str(guest.navs)
    form = admin_client.get(f"/admin/wuerfelkrieg/table/add/?server={server.pk}")
    assert form.context["adminform"].form["allows_duels"].value() is False


def test_the_challenger_is_mailed_and_paid_at_the_next_visit(alrik, sarka, audit):
    [(acctid, body)] = mails(post(alrik, LOSS, rival="magd šárka"))
    assert (acctid, alrik.gold) == (2, 900)
    assert "Alrik`0 challenges you for 100 gold" in body
    answer(sarka)
    [(acctid, body)] = mails(sarka.finish())
    assert (acctid, sarka.gold) == (1, 900)
    assert "You have beaten `%Magd Šárka" in body
    assert "leads through the inn. Gold that you have not fetched is forfeited by a dragon" in body
    assert alrik.click()["mails"] == []
    assert alrik.gold == 1100
    assert "You have won your duel with Magd Šárka" in alrik.words
    assert audit() == []


def test_the_mail_says_who_has_declined(alrik, sarka):
    post(alrik, rival="Šárka")
    [(acctid, body)] = mails(answer(sarka, "decline"))
    assert acctid == 1
    assert "Magd Šárka`0 has declined your challenge. Fetch your 100 gold" in body


def test_a_result_is_told_however_many_challenges_wait(alrik, sarka, server):
    for acctid in range(3, 9):
        post(Guest(server, acctid=acctid, login=f"Gast {acctid}"), rival="Alrik")
    post(alrik, LOSS)
    answer(sarka)
    sarka.finish()
    alrik.click()
    assert "You have won your duel" in alrik.words


def test_a_challenge_is_marked_but_opens_no_way_to_its_table(alrik, sarka, server):
    post(alrik, rival="Šárka")
    Placement.objects.filter(table__slug="inn").update(server=server, place=None)
    reply = sarka.click("wuerfelkrieg.php?table=inn")
    assert sarka.navs["D?Duels (1)"] == f"{DUELS}&table=inn"
    assert "It waits at" in sarka.words
    assert "table=eulenfels" not in str(reply)


def test_a_full_board_leaves_the_skin_room_in_a_64_kb_column(alrik, server):
    rainbow = "`!A`@b`#c`$d`%e" * 4
    guests = [Guest(server, acctid=n, login=f"Gast {n}", name=rainbow) for n in range(2, 9)]
    for guest, neighbour in pairwise(guests):
        post(guest)
        answer(neighbour)
        neighbour.finish()
        for rival in "Alrik", "", "":
            post(guest, rival=rival)
    for guest in guests[:3]:
        post(alrik, rival=guest.account.login)
    html = alrik.click(DUELS)["html"]
    assert html.count("<li") == 23
    assert len(html) < 45_000


@pytest.mark.parametrize("language", ["de", "en", "cs"])
def test_a_key_that_rolls_once_too_often_stakes_no_rematch(alrik, sarka, language):
    def keys(reply):
        return set(re.findall(r'data-key="(\w)"', reply["html"]))

    Server.objects.update(language=language)
    post(alrik)
    rolling, [rematch] = keys(answer(sarka)), keys(sarka.finish())
    assert len(rolling) == 2
    assert rematch not in rolling


def test_a_challenge_is_offered_only_once_the_cursor_confirms_its_stake(alrik, sarka):
    assert stake(alrik, rival="Šárka", lost=True)["mails"] == []
    for _click in range(2):
        answer(sarka)
        assert "waiting for its stake" in sarka.words
        alrik.click()
    answer(sarka)
    assert (alrik.gold, sarka.gold) == (900, 900)


def test_a_stake_that_never_left_an_emptied_purse_is_no_debt(alrik, audit):
    stake(alrik, lost=True)
    alrik.account.gold = 20
    alrik.click()
    assert (alrik.gold, Duel.objects.get().state) == (20, "void")
    assert "You owe" not in alrik.words
    assert audit() == []


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda sarka: None,
        lambda sarka: answer(sarka, "decline"),
        lambda sarka: answer(sarka) and sarka.roll(),
        lambda sarka: answer(sarka) and sarka.finish(),
    ],
    ids=["waiting", "declined", "under way", "won"],
)
def test_held_gold_does_not_survive_the_challenger_s_dragon_kill(alrik, sarka, meanwhile, audit):
    post(alrik, LOSS, rival="Šárka")
    meanwhile(sarka)
    kill_the_dragon(alrik)
    alrik.click(lost=True)
    alrik.click()
    assert alrik.gold == 50
    assert "stayed behind in your old life" in alrik.words
    assert not Duel.objects.filter(state__in=Duel.LIVE).exists()
    assert audit() == []


def test_posting_a_challenge_says_what_a_dragon_kill_does_to_it(alrik):
    stake(alrik)
    assert "If you kill the dragon, your challenges stay in your old life" in alrik.words


@pytest.mark.parametrize(("is_lost", "gold"), [(True, 50), (False, 150)])
def test_a_pot_stays_in_the_old_life_unless_the_cursor_has_passed_it(alrik, sarka, is_lost, gold):
    post(alrik, LOSS)
    answer(sarka)
    sarka.finish()
    alrik.account.goldaday, alrik.account.goldtoday = 100, 0
    alrik.click(lost=is_lost)
    kill_the_dragon(alrik)
    alrik.account.goldtoday = 0
    alrik.click()
    assert alrik.gold == gold


def test_a_duel_is_forfeited_only_once_whichever_rows_kill_the_dragon(alrik, sarka, audit):
    before_the_stake = replace(alrik.account)
    post(alrik, LOSS)
    answer(sarka)
    sarka.finish()
    for kills, row in enumerate([before_the_stake, alrik.account], 1):
        alrik.account = replace(row, dragonkills=kills)
        alrik.click()
    assert alrik.player.entries.filter(kind="forfeit").count() == 1
    assert audit() == []


def test_a_rival_who_has_never_visited_is_named_as_such(alrik):
    stake(alrik, rival="Kunz")
    assert "“Kunz” has been at a dice table yet" in alrik.words
    assert ("title" in alrik.words, alrik.gold) == (False, 1000)


def test_a_forfeited_stake_is_not_said_to_have_come_back(alrik):
    post(alrik)
    kill_the_dragon(alrik)
    alrik.click()
    assert "100 gold from your duels stayed behind" in alrik.words
    assert "came back" not in alrik.words


def test_the_taker_keeps_a_win_whatever_becomes_of_the_challenger(alrik, sarka, audit):
    post(alrik, "OOPPP")
    answer(sarka)
    sarka.roll()
    kill_the_dragon(alrik)
    alrik.click()
    sarka.click()
    assert (alrik.gold, sarka.gold) == (50, 1100)
    assert "You won your last match 3:2" in sarka.words
    assert audit() == []


@pytest.mark.parametrize("days", [0, 2])
def test_a_taker_s_dragon_kill_plays_the_duel_out_and_pays_its_winner(alrik, sarka, days, audit):
    post(alrik, "OOPPP")
    answer(sarka)
    sarka.roll()
    Duel.objects.update(moved_at=F("moved_at") - timedelta(days=days))
    alrik.click()
    kill_the_dragon(sarka)
    sarka.click()
    alrik.click()
    assert (alrik.gold, sarka.gold) == (900, 250)
    assert audit() == []


@pytest.mark.parametrize(("plays_on", "gold"), [(False, 1000), (True, 910)])
def test_a_restore_refunds_a_held_stake_or_names_it_in_the_audit(alrik, plays_on, gold, capsys):
    post(alrik)
    with history_that_gets_lost():
        if plays_on:
            alrik.play(10)
    call_command("after_restore")
    alrik.click()
    call_command("audit")
    assert alrik.gold == gold
    assert ("refunds not delivered: +100" in capsys.readouterr().out) == plays_on
    assert ("came back" in alrik.words) != plays_on


def test_no_duel_crosses_servers(alrik, player):
    stranger = Guest(link_server("Rabenhorst"), login="Fremd")
    table("rabenhorst", allows_duels=True)
    for name in "Fremd", "Fremd@Rabenhorst":
        stake(alrik, rival=name)
        assert "Nobody called" in alrik.words
    for make_one in (lambda: post(alrik)), (lambda: challenge(player)):
        make_one()
        answer(stranger)
        assert "no duel with that number" in stranger.words
    assert stranger.gold == 1000


@pytest.mark.parametrize("is_released", [False, True])
def test_two_accounts_duel_through_the_uploaded_file(host, is_released, audit):
    if is_released:
        host.upload_release(host.server.service_url, host.server.pk)
    table("eulenfels", allows_duels=True)
    alrik, berta = Visitor(host), Visitor(host, 2, login="Berta", name="Berta")
    berta.walk_in()
    alrik.walk_in()
    load_dice(alrik.player, WIN, "+")
    alrik.follow("Duels")
    address, hidden = offer_on(alrik.html)
    alrik.open(address, hidden | {"stake": 100, "rival": "berta"})
    alrik.follow("Post the challenge")
    berta.follow("Duels")
    berta.open(f"wuerfelkrieg.php?op=take&table=eulenfels&duel={Duel.objects.get().pk}", {})
    berta.press("finish")
    assert (alrik.gold, berta.gold) == (900, 1100)
    readers = [mail.partition("|")[0] for mail in host.read("mail.txt").splitlines()]
    assert readers == ["2", "1"]
    assert audit() == []


def log(reply):
    return [unquote(line).removeprefix("Würfelkrieg: ") for line in reply["log"]]


def test_both_players_logs_call_a_duel_the_same_and_tell_its_end(alrik, sarka):
    alrik.play(10)
    post(alrik)
    duel = f"duel {Duel.objects.get().pk}"
    assert log(answer(sarka)) == [f"staked 100 gold, {duel}"]
    assert log(sarka.finish()) == [f"was paid 200 gold for a win, {duel}"]
    assert log(alrik.click()) == [f"lost the stake, {duel}"]


def test_a_pot_that_a_dragon_kill_takes_is_not_also_said_to_be_paid(alrik, sarka):
    post(alrik, LOSS)
    answer(sarka)
    sarka.finish()
    kill_the_dragon(alrik)
    [line] = log(alrik.click())
    assert line.startswith("lost 200 gold to a dragon kill, duel")
    assert "200 gold from your duels stayed behind" in alrik.words
    assert "You have won" not in alrik.words


def test_a_taker_s_win_in_a_lost_reply_is_paid_after_a_dragon_kill(alrik, sarka, audit):
    post(alrik, WIN)
    answer(sarka)
    sarka.finish(lost=True)
    kill_the_dragon(sarka)
    sarka.click()
    assert sarka.gold == 250
    assert audit() == []


def test_a_pair_gets_one_challenge_mail_a_day(alrik, sarka):
    def challenge_and_withdraw():
        sent = mails(post(alrik, rival="Šárka"))
        return len(sent + mails(answer(alrik, "withdraw")))

    assert [challenge_and_withdraw() for _ in range(3)] == [1, 0, 0]
    assert len(mails(post(sarka, rival="Alrik"))) == 1
    answer(sarka, "withdraw")
    Letter.objects.update(written_at=F("written_at") - timedelta(days=1))
    assert challenge_and_withdraw() == 1


def test_a_rival_is_found_on_a_server_with_an_at_sign_in_its_name(db):
    server = link_server("logd@home")
    table("logdhome", allows_duels=True)
    alrik, berta = Guest(server), Guest(server, acctid=2, login="Berta", name="Magd")
    post(alrik, rival="berta")
    assert Duel.objects.get().rival == berta.player


def test_settling_as_arrived_passes_on_a_pot_that_was_never_sent(alrik, sarka, admin_client, audit):
    post(alrik, LOSS)
    alrik.play(10, WIN)
    answer(sarka)
    sarka.finish()
    settle(admin_client, lose_cursor(alrik), "settle_arrived")
    alrik.click()
    assert alrik.gold == 1110
    assert audit() == []


def test_a_replaced_players_challenge_leaves_the_board_and_is_listed(alrik, admin_client):
    post(alrik)
    old = lose_cursor(alrik)
    answer(alrik)
    assert (alrik.gold, Duel.objects.get().state) == (900, "void")
    [row] = admin_client.get(f"{PLAYERS}?left=behind").context["cl"].result_list
    assert (row.player, row.unconfirmed) == (old, 100)
    settle(admin_client, old, "settle_arrived")
    alrik.click()
    assert alrik.gold == 1000


def test_a_replaced_challenger_s_duel_under_way_is_listed(alrik, sarka, admin_client):
    post(alrik)
    answer(sarka)
    old = lose_cursor(alrik)
    [row] = admin_client.get(f"{PLAYERS}?left=behind").context["cl"].result_list
    assert row.player == old


def test_settling_plays_out_a_duel_that_the_challenger_leads(alrik, sarka, admin_client, audit):
    post(alrik, LOSS)
    answer(sarka)
    sarka.roll()
    sarka.roll()
    settle(admin_client, lose_cursor(sarka), "settle_arrived")
    alrik.click()
    assert alrik.gold == 1100
    assert audit() == []


def test_djangos_admin_finds_a_duel_and_its_match_as_logged(alrik, sarka, admin_client):
    alrik.play(10)
    post(alrik)
    answer(sarka)
    duel = Duel.objects.get()
    for term in f"Duell {duel.pk}", f"Würfelkrieg: Einsatz von 100 Gold, Partie {duel.match.pk}":
        for model, row in ("duel", duel), ("match", duel.match):
            page = admin_client.get(f"/admin/wuerfelkrieg/{model}/", {"q": term})
            assert list(page.context["cl"].result_list) == [row]
