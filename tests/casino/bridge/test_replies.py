from urllib.parse import unquote

import pytest

from casino.bridge import replies
from wuerfelkrieg.formats.navs import Nav


def test_html_travels_as_ascii_without_colour_codes():
    assert replies.ascii_html("<b>Jörg `$ 龍</b>") == "<b>J&#246;rg &#96;$ &#40845;</b>"


@pytest.mark.parametrize(
    ("nav", "label"),
    [
        (Nav("Z?Zurück", "inn.php"), "Z?Zur&#252;ck"),
        (Nav("`^<b>&{x}``", "inn.php"), "&#60;b&#62;&#38;&#123;x&#125;&#96;"),
        (Nav("E?Roll to the end", "inn.php"), "e?Roll to the end"),
        (Nav("Ü?Über", "inn.php"), "&#220;ber"),
        (Nav("Würfel <b>"), "W\xfcrfel b"),
    ],
)
def test_a_nav_label_is_text_on_every_edition(nav, label):
    assert unquote(replies.nav_label(nav, "cp1252"), "cp1252") == label
