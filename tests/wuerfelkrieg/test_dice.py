import hmac
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest

from tests.support.game import play_match
from wuerfelkrieg import dice

DOC = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")
SEED = re.search(r"check\.py (\w{64})", DOC)[1]
VECTORS = re.findall(r"^\| ?(\w*) \| (\d+) \| ([\d ]+) \| ([\d ]+) \| ([\d ]+) \|", DOC, re.M)


def numbers(text):
    return tuple(map(int, text.split()))


def run_the_docs_lines(*arguments):
    lines = re.search(r"```python\n(.*?)```", DOC, re.S)[1]
    # Isolated and without site-packages, so that none of our code is within reach.
    command = [sys.executable, "-I", "-S", "-c", lines, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(("word", "number", "first_bytes", "player", "opponent"), VECTORS)
def test_the_docs_vectors_hold(word, number, first_bytes, player, opponent):
    digest = hmac.digest(SEED.encode(), f"{word}:{number}:0".encode(), "sha256")
    assert digest.startswith(bytes(numbers(first_bytes)))
    assert dice.throws(SEED, word, int(number)) == (numbers(player), numbers(opponent))


def test_the_vectors_include_no_word_an_umlaut_and_a_skipped_byte():
    assert {"", "Glückspilz"} <= {vector[0] for vector in VECTORS}
    assert any(252 in numbers(vector[2])[:6] for vector in VECTORS)


def test_the_docs_lines_print_what_the_doc_says():
    arguments, printed = re.search(r"\$ python3 check\.py (.*?)\n(.*?)```", DOC, re.S).groups()
    assert run_the_docs_lines(*shlex.split(arguments)) == printed


@pytest.mark.parametrize("word", ["", "Žluťoučký kůň: 7"])
def test_the_docs_lines_check_a_match_that_was_played(player, word):
    match = play_match(player, course="PDOOPO", word=word)
    seal, *rounds = run_the_docs_lines(match.seed, *word.split()).splitlines()
    assert seal == f"seal {match.seed_hash}"
    assert rounds[-1].endswith(" 2:3")
    for line, played in zip(rounds, match.rounds, strict=True):
        assert " ".join(str(sorted(throw, reverse=True)) for throw in played) in line


def test_a_block_that_runs_out_is_followed_by_the_next():
    """No seed is known that skips 27 of 32 bytes, so the blocks are made up."""
    blocks = {
        b"Eule:3:0": bytes([0, 252, 253, 251, *[254] * 27, 7]),
        b"Eule:3:1": bytes([255] * 32),
        b"Eule:3:2": bytes(range(2, 34)),
    }
    with mock.patch("hmac.digest", lambda key, message, name: blocks[message]):
        assert dice.throws(SEED, "Eule", 3) == ((1, 6, 2), (3, 4, 5))


def test_each_face_has_the_same_number_of_bytes():
    def first_die(byte):
        with mock.patch("hmac.digest", return_value=bytes([byte] * 6 + [0] * 26)):
            return dice.throws(SEED, "", 1).player[0]

    assert Counter(map(first_die, range(dice.USABLE_BELOW))) == dict.fromkeys(range(1, 7), 42)


def test_each_of_the_six_dice_falls_evenly():
    rounds = [dice.throws(f"{number:064x}", "", 1 + number % 5) for number in range(12_000)]
    for fell in zip(*(played.player + played.opponent for played in rounds), strict=True):
        chi_squared = sum((fell.count(face) - 2000) ** 2 / 2000 for face in range(1, 7))
        # Even dice pass this bound 999 times in 1000.
        assert chi_squared < 20.52
