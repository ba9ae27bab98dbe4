import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from casino.accounts.models import Entry, Player
from tests.support.forms import form_on, submit
from tests.support.game import play_match, start_match
from tests.support.players import PASSWORD, gold_of, make_player, set_gold
from wuerfelkrieg.models import Match

pytestmark = pytest.mark.usefixtures("english")


def page_of(player, part="change"):
    return f"/admin/accounts/player/{player.pk}/{part}/"


def log_in(name, password=PASSWORD):
    return Client().post("/login.php", {"username": name, "password": password}).status_code


def lock_out(player):
    assert [log_in(player.username, "falsch") for _ in range(5)][-1] == 429


def correction_form(admin_client, player):
    html = admin_client.get(page_of(player, "gold")).text
    return {"form_id": re.search(r'name="form_id" value="(\w+)"', html)[1], "reason": "Turnier"}


@pytest.mark.parametrize("typed", ["1000", "+1.000", " 1 000 ", "1,000"])
def test_a_correction_is_entered_once_with_who_and_why(admin_client, admin_user, player, typed):
    form = correction_form(admin_client, player) | {"amount": typed}
    for _ in range(2):
        assert admin_client.post(page_of(player, "gold"), form).url == page_of(player)
    entry = Entry.objects.get(kind="correction")
    assert (entry.amount, entry.reason, entry.made_by) == (1000, "Turnier", admin_user)
    assert gold_of(player) == 1500


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"amount": "-501"}, "holds only 500"),
        ({"amount": "0"}, "would change nothing"),
        ({"amount": "1,5"}, "whole number"),
        ({"amount": "9" * 17}, "less than or equal"),
        ({"amount": "5", "reason": " "}, "required"),
    ],
)
def test_a_bad_correction_names_its_cause(admin_client, player, change, cause):
    form = correction_form(admin_client, player) | change
    assert cause in admin_client.post(page_of(player, "gold"), form).text
    assert gold_of(player) == 500


def test_saving_a_player_never_writes_their_purse(admin_client, player):
    form = {"username": "Alrik II", "is_active": "on", "gold": 9999}
    assert admin_client.post(page_of(player), form).status_code == 302
    assert (gold_of(player), player.login_key) == (500, "alrik ii")


def test_a_player_cannot_be_renamed_to_a_taken_name(admin_client, player):
    assert "name is taken" in admin_client.post(page_of(player), {"username": "WIRTIN"}).text


def test_a_player_whom_the_admin_adds_gets_the_start_gold(admin_client):
    form = {"username": "Jörg", "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post("/admin/accounts/player/add/", form)
    assert Player.objects.get(username="Jörg").gold == 500
    assert log_in("jörg") == 302


def test_the_admin_sees_and_lifts_a_login_lock(admin_client, player):
    assert "lift_lock" not in admin_client.get(page_of(player)).text
    lock_out(player)
    assert log_in("Alrik") == 429
    assert "Lift the login lock" in admin_client.get(page_of(player)).text
    admin_client.post(page_of(player), {"username": "Alrik", "is_active": "on", "lift_lock": "on"})
    assert log_in("Alrik") == 302


@pytest.mark.parametrize(("second_address", "is_locked"), [("127.0.0.1", True), ("::1", False)])
def test_failures_in_two_browsers_at_one_address_are_one_lock(
    admin_client, player, second_address, is_locked
):
    browsers = [Client(HTTP_USER_AGENT="Fuchs")] * 3 + [Client(REMOTE_ADDR=second_address)] * 2
    for browser in browsers:
        browser.post("/login.php", {"username": "Alrik", "password": "falsch"})
    assert ("Lift the login lock" in admin_client.get(page_of(player)).text) == is_locked
    assert (log_in("Alrik") == 429) == is_locked


def test_a_reset_password_works_at_once_and_ends_old_logins(admin_client, player, player_client):
    lock_out(player)
    form = {"password1": "neues Losungswort", "password2": "neues Losungswort"}
    admin_client.post(page_of(player, "password"), form)
    assert (log_in("Alrik"), log_in("Alrik", "neues Losungswort")) == (200, 302)
    assert player_client.get("/wuerfelkrieg.php").status_code == 302


def test_deleting_a_player_removes_name_and_words_and_keeps_the_books(admin_client, player, audit):
    play_match(player, 250, "PPP", word="Kleeblatt")
    start_match(player, word="Hufeisen")
    assert "stay, without a name" in admin_client.get(page_of(player, "delete")).text
    admin_client.post(page_of(player, "delete"), {"post": "yes"})

    assert set(Match.objects.values_list("state", "word")) == {("won", ""), ("void", "")}
    assert gold_of(player) == 750
    assert log_in("Alrik") == 200
    assert "Alrik" not in LogEntry.objects.get().object_repr
    admin_client.get("/admin/")
    for address in ("/casino.php", "/admin/accounts/entry/", page_of(player)):
        assert "Alrik" not in admin_client.get(address).text
    assert audit() == []
    assert make_player("Alrik").gold == 500


def test_an_admin_cannot_delete_themselves(admin_client, admin_user):
    assert admin_client.post(page_of(admin_user, "delete"), {"post": "yes"}).status_code == 403


def test_players_are_found_by_the_start_of_their_name(admin_client):
    for name in ("Jörg", "Jörgen", "Jorg", "Björg"):
        set_gold(make_player(name), 7)
    html = admin_client.get("/admin/accounts/player/", {"q": " JÖRG"}).text
    assert re.findall(r'field-username"><a [^>]+>(\w+)', html) == ["Jörg", "Jörgen"]


def test_a_used_correction_form_takes_no_other_amount(admin_client, player):
    form = correction_form(admin_client, player)
    admin_client.post(page_of(player, "gold"), form | {"amount": 100})
    again = admin_client.post(page_of(player, "gold"), form | {"amount": -50})
    assert "has already entered correction +100" in again.text
    assert gold_of(player) == 600


def test_the_same_correction_on_a_new_form_is_entered_only_when_confirmed(admin_client, player):
    address, typed = page_of(player, "gold"), {"amount": "100", "reason": "Turnier"}
    submit(admin_client, address, **typed)
    asked = submit(admin_client, address, **typed)
    assert "in the ledger already" in asked.text
    assert gold_of(player) == 600
    for _ in range(2):
        admin_client.post(address, form_on(asked) | {"is_meant_again": "on"})
    assert gold_of(player) == 700


def test_lifting_a_ban_does_not_revive_an_old_login(admin_client, player, player_client):
    submit(admin_client, page_of(player), is_active=[])
    submit(admin_client, page_of(player), is_active="on")
    assert player_client.get("/password.php").status_code == 302
    player_client.post("/login.php", {"username": "Alrik", "password": PASSWORD})
    submit(admin_client, page_of(player), name="Sir Alrik")
    assert player_client.get("/password.php").status_code == 200


def test_a_rename_follows_the_rules_for_new_names_and_an_old_name_stays(admin_client):
    eva = make_player("Eva²")
    assert "changed successfully" in submit(admin_client, page_of(eva), name="Eva").text
    assert "mix alphabets" in submit(admin_client, page_of(eva), username="Ev\u0430").text
    assert "changed successfully" in submit(admin_client, page_of(eva), username="Eva2").text
