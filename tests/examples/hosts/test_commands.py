import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from gamblers import Gambler
from wuerfelkrieg.models import Duel, Match, NextSeed

HAS_RECORDS = apps.is_installed("wuerfelkrieg.records")
LONGEST_WORD = "x" * 40


@pytest.fixture
def taker(gambler):
    """The gambler has won 10, and staked 10, 50 and 100. The taker has taken the 100."""
    taker = Gambler("bo@example.org")
    gambler.play(10)
    gambler.challenge(100, word=LONGEST_WORD)
    taker.take(word=LONGEST_WORD)
    gambler.challenge(50)
    gambler.stake(10)
    assert (gambler.coins, taker.coins) == (350, 400)
    return taker


@pytest.fixture
def audit(capsys):
    def run():
        capsys.readouterr()
        try:
            call_command("wuerfelkrieg_audit")
        except CommandError:
            return capsys.readouterr().out
        return ""

    return run


def test_a_refund_gives_every_stake_back_once_and_drops_the_seeds(gambler, taker, audit):
    for _twice in range(2):
        call_command("wuerfelkrieg_refund")
        assert (gambler.coins, taker.coins) == (510, 500)
    assert not NextSeed.objects.exists()
    assert audit() == ""
    gambler.play(10)
    assert gambler.coins == 520


def test_the_audit_names_a_changed_match_and_a_changed_duel(taker, audit):
    assert audit() == ""
    Match.objects.filter(state="won").update(word="other")
    Duel.objects.filter(state="taken").update(stake=101)
    Duel.objects.filter(state="offered").update(challenger=None)
    found = audit()
    assert f"match {Match.objects.get(state='won').pk}: its throws do not follow" in found
    assert "has other terms" in found
    assert "its challenger is gone" in found


@pytest.mark.skipif(not HAS_RECORDS, reason="no records")
def test_the_audit_names_wrong_totals_until_they_are_recounted(taker, audit):
    apps.get_model("wuerfelkrieg_records.TableDay").objects.update(staked=F("staked") + 1)
    assert "staked is 11, but the matches give 10" in audit()
    call_command("wuerfelkrieg_recount")
    assert audit() == ""


@pytest.mark.parametrize("is_the_taker", [True, False])
def test_a_deleted_user_leaves_nothing_for_the_audit(gambler, taker, audit, is_the_taker):
    (taker if is_the_taker else gambler).user.delete()
    assert audit() == ""


@pytest.mark.skipif(not HAS_RECORDS, reason="no records")
def test_totals_that_never_counted_a_user_do_not_stop_their_deletion(gambler):
    gambler.play(10)
    apps.get_model("wuerfelkrieg_records.TableDay").objects.update(staked=0)
    gambler.user.delete()
    assert not Match.objects.exists()


def tables_of_the_game():
    return {name for name in connection.introspection.table_names() if "wuerfelkrieg" in name}


def test_the_game_is_uninstalled_only_once_the_stakes_are_back(transactional_db, gambler, taker):
    leaver, tables = Gambler("cy@example.org"), tables_of_the_game()
    leaver.take()
    leaver.user.delete()
    coins = gambler.coins + 110
    try:
        with pytest.raises(CommandError, match="wuerfelkrieg_refund"):
            call_command("migrate", "wuerfelkrieg", "zero")
        assert tables_of_the_game() == tables

        call_command("wuerfelkrieg_refund")
        call_command("migrate", "wuerfelkrieg", "zero")
        assert tables_of_the_game() == set()
        assert (gambler.coins, taker.coins) == (coins, 500)
    finally:
        call_command("migrate")
    gambler.play(10)
    assert gambler.coins == coins + 10
