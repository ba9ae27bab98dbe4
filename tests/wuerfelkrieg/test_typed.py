import pytest

from wuerfelkrieg import typed
from wuerfelkrieg.refusal import Refusal

pytestmark = pytest.mark.usefixtures("english")


@pytest.mark.parametrize(
    "text",
    [
        "10, 50, 1000",
        "10/50/1000",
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
        ("1,000", "“000” is not a whole number"),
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


def test_a_lucky_word_is_the_same_word_composed_or_padded():
    assert typed.lucky_word(" Glu\u0308ck \n auf\u200b") == "Glück auf"


@pytest.mark.parametrize(("word", "cause"), [("x" * 41, "at most 40"), ("a\0b", "cannot be shown")])
def test_a_lucky_word_that_cannot_be_kept_is_refused(word, cause):
    with pytest.raises(Refusal, match=cause):
        typed.lucky_word(word)
