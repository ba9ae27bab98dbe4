from hypothesis import given
from hypothesis import strategies as st

from wuerfelkrieg.formats.navs import Nav, labels_for


def labels(*texts):
    found = labels_for([Nav(text, "x.php") for text in texts])
    marked = [label.html.replace('<span class="lc-key">', "[") for label in found]
    return [html.replace("</span>", "]") for html in marked]


def test_the_letter_before_the_question_mark_is_the_hotkey_in_either_case():
    assert labels("K?Zur Kneipe", "z?Zurück") == ["Zur [K]neipe", "[Z]urück"]


def test_a_taken_or_missing_hotkey_becomes_the_first_free_letter():
    assert labels("W?Wald", "W?Wiese", "Wirt") == ["[W]ald", "W[i]ese", "Wi[r]t"]


def test_a_key_that_the_label_lacks_stands_in_front():
    assert labels("X?Wald") == ["([X]) Wald"]


def test_a_wish_is_not_lost_to_an_earlier_nav_without_one():
    assert labels("Zelt", "Z?Zurück") == ["Z[e]lt", "[Z]urück"]


def test_a_colour_code_is_no_hotkey():
    assert labels_for([Nav("`QWald", "x.php")])[0].key == "w"


def test_a_heading_takes_no_hotkey():
    assert [label.key for label in labels_for([Nav("Wege"), Nav("Wald", "x.php")])] == ["", "w"]


@given(st.lists(st.text("aAbB1?`$ ä<", max_size=6), max_size=8))
def test_no_two_navs_share_a_hotkey(texts):
    keys = [label.key for label in labels_for([Nav(text, "x.php") for text in texts]) if label.key]
    assert len(keys) == len(set(keys))
