import re

import pytest
from django.test import Client

from casino.dicehall.purses import LedgerPurse
from tests.support.game import play_match, start_match
from tests.support.players import make_player
from tests.wuerfelkrieg.records.support import link_on, said
from wuerfelkrieg import play
from wuerfelkrieg.models import Match

CHECK = "wuerfelkrieg.php?op=check&table=casino"
HONEST = "The dice were honest."


@pytest.fixture
def match(player):
    return play_match(player, course="POPP", word="Glückspilz")


def test_the_result_page_leads_to_its_match_thrown_again(seat, match):
    words = said(seat.open(link_on(seat.open(match.address), "Check these dice")))
    assert HONEST in words
    assert "You win 3:1 Round 1 is yours!" in words
    assert match.seed in words
    assert match.seed_hash in words


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"throws": "666111 666111 666111"}, "dice differ"), ({"seed_hash": "0" * 64}, "not fit")],
)
def test_a_match_that_was_tampered_with_is_called_out(seat, match, change, complaint):
    Match.objects.update(**change)
    words = said(seat.open(f"{CHECK}&match={match.pk}"))
    assert complaint in words
    assert HONEST not in words


def test_a_forfeited_match_shows_no_round_that_was_never_played(seat, player):
    play.forfeit(LedgerPurse(player), match := start_match(player))
    words = said(seat.open(f"{CHECK}&match={match.pk}"))
    assert "not played to its end" in words
    assert "Round 1" not in words


def test_a_pasted_seed_and_word_give_the_same_page_as_clean_ones(seat, match):
    clean = said(seat.post(CHECK, seed=match.seed, word="Glückspilz"))
    seed = f" {match.seed[:30].upper()}\r\n\u200b{match.seed[30:].upper()}\xa0"
    assert said(seat.post(CHECK, seed=seed, word=" Glu\u0308ckspilz ")) == clean
    assert HONEST in clean


def test_the_form_passes_the_csrf_check_and_its_answer_can_be_reloaded(player, match, english):
    client = Client(enforce_csrf_checks=True)
    client.force_login(player, "casino.accounts.backends.PlayerBackend")
    token = re.search(r'wk-inquiry[^>]*><input[^>]*value="(\w+)"', client.get(f"/{CHECK}").text)[1]
    form = {"csrfmiddlewaretoken": token, "seed": match.seed, "word": match.word}
    response = client.post(f"/{CHECK}", form, follow=True)
    assert len(response.redirect_chain) == 1
    assert HONEST in response.text


def test_a_wrong_word_is_pointed_out(seat, match):
    words = said(seat.post(CHECK, seed=match.seed, word="glückspilz"))
    assert "another lucky word" in words
    assert HONEST not in words


def test_the_seal_is_not_taken_for_the_seed(seat, match):
    assert "That is the seal" in seat.post(CHECK, seed=match.seed_hash)


def test_a_mistyped_seed_is_none_of_the_players_matches_and_wins_nothing(seat, match):
    words = said(seat.post(CHECK, seed="f" + match.seed[1:], word=match.word))
    assert "none of your matches" in words
    assert "Round 1" not in words


def test_a_strangers_seed_tells_nothing_of_their_match(seat):
    theirs = play_match(make_player("Berta"), course="OOO", word="geheim")
    assert "none of your matches" in said(seat.post(CHECK, seed=theirs.seed, word="geheim"))
    assert HONEST not in seat.html
    assert theirs.seed not in seat.post(CHECK, seed=theirs.seed_hash)
    assert theirs.seed not in seat.open(f"{CHECK}&match={theirs.pk}")
    assert seat.response.status_code == 404


@pytest.mark.parametrize(
    ("seed", "word", "cause"),
    [
        ("", "", "this one has 0"),
        ("a" * 63, "", "this one has 63"),
        ("a" * 100_000, "", "far too long"),
        ("</textarea><i>", "", "no “<”"),
        ("a" * 64, "x" * 82, "at most 81 characters"),
        ("a" * 64, "\0", "cannot be shown"),
    ],
    ids=range(6),
)
def test_bad_input_is_named_and_comes_back_to_be_mended(seat, seed, word, cause):
    words = said(seat.post(CHECK, seed=seed, word=word))
    assert cause in words
    assert seed[:64] in words
    assert len(seat.html) < 10_000
