import pytest

from casino.accounts import players
from casino.accounts.importing.plan import LONGEST_LOGIN, LONGEST_LOGIN_KEY
from casino.accounts.models import ImportedAccount, Player
from tests.support.players import make_player

from .support import PASSWORD, dump_of, everything_stored, logs_in, purses, row

ALRIK = dump_of(row("Alrik"))


@pytest.mark.parametrize(
    ("gold", "bank", "purse"), [(7, 5, 12), (7, -5, 2), (7, -8, 0), (-3, 5, 2), (10**15, 0, 10**15)]
)
def test_the_purse_is_gold_plus_bank_and_never_below_zero(gold, bank, purse, run):
    run(dump_of(row("Alrik", gold=gold, bank=bank)))

    assert purses() == {"Alrik": purse}


def test_a_purse_too_large_for_the_ledger_is_reported(run):
    summary = run(dump_of(row("Krösus", gold=2**64 - 1), row("Alrik", 2)))

    assert purses() == {"Alrik": 50}
    assert summary[0].startswith("line 2: 'Krösus' (acctid 1) is skipped: the purse would hold")


def test_a_renamed_player_is_not_imported_again(run):
    run(ALRIK)
    player = Player.objects.get()
    player.username = "Alrike"
    player.save()

    assert "  1: imported before" in run(ALRIK)
    assert purses() == {"Alrike": 50}


def test_a_deleted_player_stays_deleted_and_nameless(run):
    run(dump_of(row("Alrik", name="`^Ritter Alrik")))
    players.anonymise(Player.objects.get())
    before = everything_stored()

    assert "  1: imported before" in run(ALRIK)
    assert everything_stored() == before
    assert "alrik" not in str(before).lower()


def test_a_later_dump_adds_only_its_new_players(run):
    run(ALRIK)

    run(dump_of(row("ALRIK", gold=999, password="f" * 32), row("Mira", 2, gold=3)))

    assert purses() == {"Alrik": 50, "Mira": 3}


def test_the_stored_fingerprint_never_changes(run):
    run(dump_of(row("JÖRG", 7)))

    assert ImportedAccount.objects.filter(
        fingerprint="9e6d2595e079ca2b8ee15bc7bacad481d782bcdfba992f9354ff0564409b31c6"
    ).exists()


def test_a_taken_name_is_reported_and_its_player_left_alone(run):
    make_player("JÖRG")
    before = everything_stored()

    summary = run(dump_of(row("Jörg")))

    assert everything_stored() == before
    assert summary[0] == "line 2: 'Jörg' (acctid 1) is skipped: the name is taken"


def test_another_servers_namesake_comes_once_the_name_is_free(run):
    namesake = dump_of(row("Alrik", 8, gold=3))
    run(ALRIK)
    assert "  1: the name is taken" in run(namesake)
    first = Player.objects.get()
    first.username = "Alrik I."
    first.save()

    run(namesake)

    assert purses() == {"Alrik I.": 50, "Alrik": 3}


@pytest.mark.parametrize("twin", ["Jörg", "JÖRG", "Jo\u0308rg", " Jörg "])
def test_of_a_name_that_occurs_twice_neither_is_imported(twin, run):
    summary = run(dump_of(row("Jörg"), row("Jorg", 2), row(twin, 3)))

    assert purses() == {"Jorg": 50}
    assert summary[:2] == [
        "line 2: 'Jörg' (acctid 1) is skipped: the name occurs more than once in the dump",
        f"line 4: {twin!r} (acctid 3) is skipped: the name occurs more than once in the dump",
    ]


@pytest.mark.parametrize("login", ["", " ", "a\\0b", "\x1b[2J", "x" * 101, "ﬃ" * 100])
def test_a_name_that_nobody_could_log_in_with_is_reported(login, run):
    summary = run(dump_of(row(login), row("Alrik", 2)))

    assert purses() == {"Alrik": 50}
    assert "is skipped: the name is empty, unprintable or longer" in summary[0]
    assert summary[0].isprintable()


@pytest.mark.parametrize("login", ["X", "Eva²", "Mira  Nebel", "<b>&", "竜 🐉", "x" * 100])
def test_a_name_that_sign_up_would_refuse_still_logs_in(login, run, client):
    run(dump_of(row(login)))

    assert logs_in(client, login, PASSWORD)


def test_the_limits_on_names_are_those_of_the_columns():
    lengths = [Player._meta.get_field(name).max_length for name in ("username", "login_key")]

    assert lengths == [LONGEST_LOGIN, LONGEST_LOGIN_KEY]
