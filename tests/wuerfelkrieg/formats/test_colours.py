import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from hypothesis import given
from hypothesis import strategies as st

from wuerfelkrieg.formats import colours

TRICKY = st.text("`````0$^bicnHw?<>&\"'/ äx")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("`$rot`0 weiter", '<span class="lc-ff0000">rot</span> weiter'),
        ("`b`^fett", '<span class="lc-ffff00 lc-bold">fett</span>'),
        ("`ischräg`i gerade", '<span class="lc-italic">schräg</span> gerade'),
        ("`cMitte", '<span class="lc-centre">Mitte</span>'),
        ("eins`nzwei\r\ndrei", "eins<br>zwei<br>drei"),
        ("``$ `x `", "`$ `x `"),
        ("`w!", "&lt;Axt&gt;!"),
    ],
)
def test_codes_become_classes(text, html):
    assert colours.to_html(text, weapon="<Axt>") == html


@given(TRICKY)
def test_any_text_gives_balanced_html_that_says_the_same(text):
    html = colours.to_html(text).replace("<br>", " ")
    tree = ElementTree.fromstring(f"<span>{html}</span>")
    assert {element.tag for element in tree.iter()} == {"span"}
    assert "".join(tree.itertext()) == colours.to_plain(text)


@given(TRICKY)
def test_a_literal_prints_as_typed(text):
    assert colours.to_plain(colours.literal(text)) == text


def test_every_code_has_its_style():
    styled = re.findall(
        r"\.lc-([\w-]+)", Path(finders.find("wuerfelkrieg/colours.css")).read_text()
    )
    assert set(styled) == {*colours.COLOURS.values(), *colours.TOGGLES.values()} - {""}


@pytest.mark.parametrize("name", ["`$Bob", "`$Bob`", "`$Bob``", "`$Bob```"])
def test_a_name_keeps_its_colour_to_itself_however_it_ends(name):
    *its_own, rest = colours.parse(f"{colours.with_reset(name)} wins")
    assert ("".join(run.text for run in its_own), rest) == (
        colours.to_plain(name),
        colours.Run(" wins"),
    )
