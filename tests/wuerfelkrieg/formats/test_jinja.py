from django.utils import translation

from wuerfelkrieg.formats import jinja


def test_a_remembered_text_stays_in_its_language():
    for language, word in [("de", ">Du<"), ("en", ">You<"), ("de", ">Du<")]:
        with translation.override(language):
            assert word in jinja.macro("wuerfelkrieg/dice.html", "sides")("Grimbald")


def test_a_texts_values_are_escaped():
    assert "&lt;b&gt;" in jinja.macro("wuerfelkrieg/boxes.html", "title")("<b>")
