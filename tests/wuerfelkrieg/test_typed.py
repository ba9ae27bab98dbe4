from unittest import mock

import pytest

from wuerfelkrieg import typed
from wuerfelkrieg.refusal import Refusal

pytestmark = pytest.mark.usefixtures("english")


@pytest.mark.parametrize(
    "text",
    [
        "10, 50, 1000",
        "10/50/1000",
        "10, 50, 1,000",
        "10,50,1 000",
        "1.000;50;10",
        " 10 50\t1000 ,",
        "50,10,50,1000",
        "10\xa050 1000",
    ],
)
def test_a_list_of_stakes_reads_the_same_however_it_is_typed(text):
    assert typed.stakes(text) == [10, 50, 1000]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" , ", "Choose a stake"),
        ("10, zehn", "“zehn” is not a whole number"),
        ("2.5", "“2.5” is not a whole number"),
        ("²", "not a whole number"),
        ("0", "at least 1"),
        ("-5", "at least 1"),
        ("1000000001", "at most 1,000,000,000"),
        (" ".join(map(str, range(1, 14))), "at most 12 stakes"),
    ],
)
def test_a_bad_list_of_stakes_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed.stakes(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("100, 2,500", "2,500"),
        ("100, 1 500", "1 500"),
        ("2,500", "2,500"),
        ("10 50 1 500", "1 500"),
        ("1,500,000", "1,500"),
    ],
)
def test_a_number_that_may_be_one_stake_or_two_is_named(text, doubt):
    with pytest.raises(Refusal, match=f"Is “{doubt}” one stake or two"):
        typed.check_grouping(text)


@pytest.mark.parametrize(
    ("text", "stakes"),
    [
        ("10,50,100", [10, 50, 100]),
        ("10, 1.000", [10, 1000]),
        ("10 50 100 250", [10, 50, 100, 250]),
        ("100, 250, 2.500", [100, 250, 2500]),
    ],
)
def test_a_list_with_one_reading_raises_no_doubt(text, stakes):
    typed.check_grouping(text)
    assert typed.stakes(text) == stakes


@pytest.mark.parametrize("read", [typed.stake, typed.stakes, typed.lucky_word])
def test_an_overlong_text_is_refused_before_it_is_composed(read):
    with mock.patch("unicodedata.normalize") as compose, pytest.raises(Refusal, match="too long"):
        read("a" + "\u0301\u0316" * 160_000)
    compose.assert_not_called()


def test_a_lucky_word_is_the_same_word_composed_or_padded():
    assert typed.lucky_word(" Glu\u0308ck \n auf\u200b") == "Glück auf"


@pytest.mark.parametrize(("word", "cause"), [("x" * 41, "at most 40"), ("a\0b", "cannot be shown")])
def test_a_lucky_word_that_cannot_be_kept_is_refused(word, cause):
    with pytest.raises(Refusal, match=cause):
        typed.lucky_word(word)
